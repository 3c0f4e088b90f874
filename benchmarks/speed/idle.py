"""What a bot with an open game and nothing to do asks of Redis, which a metered plan charges for."""

import asyncio
from contextlib import suppress

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import open_rig


async def measure(size):
    seconds, sent, in_scripts = 2 * size.overload_seconds, 0, 0
    async with open_rig() as rig:
        await rig.tables(1)
        await asyncio.sleep(2)
        async with rig.redis.monitor() as monitor:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    async for command in monitor.listen():
                        in_scripts += command["client_type"] == "lua"
                        sent += command["client_type"] != "lua"
    yield at_most("Redis commands a second, when idle", sent / seconds, 1)
    yield Figure("with those that its scripts run inside Redis", f"{(sent + in_scripts) / seconds:.2f}")
