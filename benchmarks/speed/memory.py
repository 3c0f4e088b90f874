"""What a game takes in Redis, and the bot's own memory over a long run."""

import asyncio

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import open_rig, play_games, play_moves, together
from tgbot.store.codec import document_kinds

# What the games that have finished meanwhile leave in the league. A running game has none of it.
_KEPT_FOR_GOOD = {kind for kind, each in document_kinds().items() if ".league." in each.__module__}
_STRETCHES = 10
_MOST = 150  # megabytes
_FLAT = 5  # megabytes of growth


async def in_redis(size):
    """Every key in the database, shared among the games. Each game has its own group and its own people."""
    for preset, moves in (("sevens", 50), ("fives", 95), ("fives", 200)):  # two usual games, and a long one
        measure = f"Redis memory for a `{preset}` game after {moves} moves"
        async with open_rig() as rig:
            parties = await rig.tables(size.tables // 3, preset)
            await play_moves(parties, moves)
            await rig.rest()
            used = {key.decode(): await rig.redis.memory_usage(key, 0) or 0 for key in await rig.redis.keys()}
        running = [party for party in parties if not party.over]
        if not running:
            yield Figure(measure, "no game lasted so long")
            continue
        own = {party.table_id: 0 for party in parties}
        for key in [key for key in used if key.rpartition(":")[2] in own]:
            own[key.rpartition(":")[2]] += used.pop(key)
        kept = sum(used.pop(key) for key in list(used) if key.split(":")[1] in _KEPT_FOR_GOOD)
        shared = sum(used.values()) / len(parties)
        each = shared + sum(own[party.table_id] for party in running) / len(running)
        yield at_most(measure, each / 1000, 12, " KB")
        if moves == 200 and (finished := len(parties) - len(running)):
            yield Figure("kept for good after a new group's first game", f"{kept / finished / 1000:.2f} KB")


async def of_the_bot(size):
    async with open_rig() as rig, asyncio.TaskGroup() as group:
        samples, at_rest = [rig.megabytes()], []
        sampling = group.create_task(_keep_sampling(rig, samples))
        parties = await rig.tables(size.tables, "fives")
        for _ in range(_STRETCHES):
            await together(_look_at_table(party) for party in parties[::4] if not party.over)
            await play_games(parties, size.memory_moves // _STRETCHES, "fives")
            await rig.rest()
            at_rest.append(rig.megabytes())
        sampling.cancel()
        work = f"{size.memory_moves:,} moves and {rig.sandbox.calls.count('sendPhoto'):,} pictures"
    peak, growth = max(samples), at_rest[-1] - at_rest[1]
    yield Figure(f"The bot's peak memory over {work}", f"{peak:.0f} MB", f"under {_MOST} MB", peak < _MOST)
    yield Figure(
        "at the start, then after each tenth", ", ".join(f"{mb:.0f}" for mb in (samples[0], *at_rest))
    )
    yield Figure("growth after the first fifth", f"{growth:.1f} MB", f"under {_FLAT} MB", growth < _FLAT)


async def _keep_sampling(rig, samples):
    while True:
        await asyncio.sleep(0.05)
        samples.append(rig.megabytes())


async def _look_at_table(party):
    assert (await party.say(next(iter(party.prompts)), "/table")).photo
