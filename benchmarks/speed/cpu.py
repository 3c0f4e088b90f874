"""CPU per move with many tables playing as fast as they are answered, against the baseline."""

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import BASELINES, open_rig, play_games, play_moves, together


async def measure(size):
    async with open_rig() as rig:
        await _whole_games(await rig.parties(1))  # to warm up
        cost = await rig.cost(_whole_games(await rig.parties(size.tables)))
    yield Figure(f"CPU per move, {size.tables} whole games at once: bot + Redis", str(cost))
    baselines = []
    for program in BASELINES:
        async with open_rig(program) as rig:
            parties = await rig.tables(size.tables)
            await play_moves(parties, 1)
            baselines.append((await rig.cost(play_games(parties, size.baseline_moves))).bot)
        yield Figure(f"baseline, {program}", f"{baselines[-1]:.2f} ms")
    yield at_most("bot against the better baseline", cost.bot / min(baselines), 0.5)
    yield Figure("bot and Redis against the better baseline", f"{cost.total / min(baselines):.2f}")


async def _whole_games(parties):
    """From /new to the chart. Returns how many moves were tapped."""
    await together(party.deal() for party in parties)
    return sum(await together(party.play() for party in parties))
