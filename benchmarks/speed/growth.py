"""Whether work gets dearer with many stored games, or late in a long one."""

import asyncio
import time
from random import Random

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.party import PATIENCE
from benchmarks.speed.rig import Cost, open_rig, play_games, play_moves, together
from benchmarks.speed.seeding import drag_out, store_games
from tgbot.store import keys


async def many_games(size):
    few, many = size.stored_games
    async with open_rig() as small, open_rig() as large:
        stores = [await _Store.of(small, few, size), await _Store.of(large, many, size)]
        for store in stores:  # a bot's first start looks through the store once, and so does a backup
            await store.rig.redis.config_resetstat()
        for name, work in (("a move", _Store.move), ("a deadline", _Store.sweep), ("`/games`", _Store.list)):
            costs = [[await store.rig.cost(work(store)) for store in stores] for _ in range(size.rounds)]
            before, after = map(Cost.mean, zip(*costs, strict=True))
            yield _ratio(f"CPU for {name}, {many:,} stored games against {few:,}", after, before, 1.2)
        used = {command for store in stores for command in await store.rig.redis.info("commandstats")}
    scans = sorted(name for name in used if name.endswith(("scan", "_keys")))
    yield Figure("commands that scan", ", ".join(scans) or "none", "none", not scans)


async def long_game(size):
    async with open_rig() as rig:
        await play_moves(await rig.tables(size.tables // 10, "classic"), 20)  # to warm up
        costs = []
        for seed in range(size.rounds):
            young, old = await rig.tables(size.tables // 4, "classic"), await rig.parties(size.tables // 4)
            await together(party.deal("classic") for party in old)
            for party in old:
                party.prompts.clear()
                await drag_out(rig.redis, party.table_id, size.long_game, seed)
            await rig.rest()
            costs.append([await rig.cost(play_moves(parties, 12)) for parties in (young, old)])
    early, late = map(Cost.mean, zip(*costs, strict=True))
    yield _ratio(f"CPU for a move after {size.long_game:,} others, against an early one", late, early, 1.5)


class _Store:
    def __init__(self, rig, ids, parties, units):
        self.rig, self._ids, self._parties, self._units = rig, ids, parties, units
        self._random = Random(0)

    @classmethod
    async def of(cls, rig, games, size):
        ids = await store_games(rig.redis, games)
        parties = await rig.tables(size.tables)
        await play_moves(parties, 2)
        await _poll(lambda: _is_rewriting(rig.redis))
        return cls(rig, ids, parties, size.stored_games[0])

    async def move(self):
        return await play_games(self._parties, self._units // 2)

    async def sweep(self):
        """Stored games fall due. Each is loaded, has its clocks read, and is saved with a new deadline."""
        redis, now = self.rig.redis, time.time()
        await redis.zadd(keys.DEADLINES, dict.fromkeys(self._random.sample(self._ids, self._units), now))
        await _poll(lambda: redis.zcount(keys.DEADLINES, "-inf", now + 600))
        return self._units

    async def list(self):
        for _ in range(each := self._units // len(self._parties)):
            await together(party.say(party.people[0], "/games") for party in self._parties)
        return each * len(self._parties)


async def _is_rewriting(redis):
    return (await redis.info("persistence"))["aof_rewrite_in_progress"]


async def _poll(is_busy):
    async with asyncio.timeout(PATIENCE):
        while await is_busy():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


def _ratio(measure, cost, usual, limit):
    # The system counts CPU time in hundredths of a second, so a very small run may show none.
    figure = at_most(measure, cost.total / usual.total if usual.total else float("nan"), limit)
    return figure._replace(value=f"{figure.value} ({cost} against {usual})")
