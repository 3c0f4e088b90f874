"""A real upgrade: `python -m tools.try_upgrade [COMMIT]`.

That commit's bot deals games and is killed in mid-play. This checkout's bot then finishes them on the same
Redis, from the buttons already sent. It needs the git history, so it is not among the tests.
"""

import asyncio
import subprocess
import sys
import tempfile
import time
from random import Random

from redis.asyncio import Redis

from tgbot.sandbox import Sandbox
from tgbot.service import Service
from tgbot.store.documents import Documents
from tools import audit
from tools.bot_process import ROOT, BotProcess, until
from tools.party import Party
from tools.real_redis import RealRedis

_GAMES = ((2, "sevens"), (3, "fives"), (4, "classic 50m"), (3, "pub none"))
_MOVES_BEFORE = 8  # in every game


async def upgrade(old_code: str, folder: str, redis_url: str) -> None:
    async with Sandbox(flood_limits=False, answer_window=300) as sandbox, Redis.from_url(redis_url) as redis:
        parties = [Party(sandbox, players, arguments, within=300) for players, arguments in _GAMES]
        async with BotProcess(sandbox, folder, REDIS_URL=redis_url, PYTHONPATH=old_code) as old:
            await asyncio.gather(*(party.deal() for party in parties))
            for party in parties:
                party.play_on()
            await until(lambda: all(len(party.taps) >= _MOVES_BEFORE for party in parties), within=120)
            await old.kill()
        stored = [await redis.get(f"sh:table:{party.table_id}") for party in parties]
        before = [len(party.taps) for party in parties]
        async with BotProcess(sandbox, folder, REDIS_URL=redis_url) as new:
            await asyncio.gather(*(party.result() for party in parties))
            records = [await party.record() for party in parties]
        assert " ERROR " not in new.output, new.output
        service = Service(Documents(redis), time.time, Random())
        for party, record, raw, moves in zip(parties, records, stored, before, strict=True):
            table = await service.read(lambda work, party=party: work.table(party.table_id))
            journal = await service.documents.journal(table.id, 0, table.journal)
            audit.check_moves(party, table, journal)
            audit.check_record(record, table)
            audit.check_log(party.group, table, journal)
            print(
                f"{table.rules.preset}: {moves} of {len(party.taps)} moves in format {raw[0]}; nothing lost"
            )


def main(commit: str = "b730fed") -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with (
        tempfile.TemporaryDirectory() as code,
        tempfile.TemporaryDirectory() as folder,
        RealRedis() as server,
    ):
        subprocess.run(["tar", "-x", "-C", code], input=archive, check=True)
        asyncio.run(upgrade(code, folder, server.url))


if __name__ == "__main__":
    main(*sys.argv[1:])
