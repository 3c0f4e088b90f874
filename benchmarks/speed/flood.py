"""One person sends 700 taps while each Bot API call takes 100 ms, and someone else asks for /help."""

import asyncio
import time

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import open_rig

TAPS = 700
CALL_SECONDS = 0.1


async def measure(size):
    async with open_rig() as rig:
        (party,) = await rig.parties(1)
        await rig.rest()
        await rig.stop()
        await rig.start(paced=True)
        flooder, bystander, *_ = party.people
        rig.sandbox.faults.latency = CALL_SECONDS
        taps = [flooder.tap_data(flooder.chat.bot_messages[-1], "junk") for _ in range(TAPS)]
        began = time.perf_counter()
        await party.say(bystander, "/help")
        waited = time.perf_counter() - began
        await rig.rest()
        await asyncio.sleep(2 * CALL_SECONDS)  # for the last answer
        answered = sum(tap.answer is not None for tap in taps)
    yield at_most(f"A bystander's /help behind {TAPS} taps, at 100 ms a call", waited, 2, " s")
    yield Figure("taps that cost a call", str(answered))
