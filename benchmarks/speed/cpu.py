"""CPU per move with many tables playing as fast as they are answered, against the baseline."""

from statistics import fmean

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import BASELINES, Cost, open_rig, play_games, play_moves, together


async def measure(size):
    # They take turns, because a shared machine's speed drifts by a third from one minute to the next.
    costs, baselines = [], {program: [] for program in BASELINES}
    for _ in range(size.rounds):
        costs.append(await _cost_of_the_bot(size))
        for program, each in baselines.items():
            each.append(await _cost_of_a_baseline(program, size))
    cost, better = Cost.mean(costs), min(baselines.values(), key=fmean)
    yield Figure(f"CPU per move, {size.tables} whole games at once: bot + Redis", str(cost))
    for program, each in baselines.items():
        yield Figure(f"baseline, {program}", f"{fmean(each):.2f} ms")
    yield at_most("bot against the better baseline", cost.bot / fmean(better), 0.8)
    ratios = (ours.bot / theirs for ours, theirs in zip(costs, better, strict=True))
    yield Figure("round by round", ", ".join(f"{ratio:.2f}" for ratio in ratios))
    yield Figure("bot and Redis against the better baseline", f"{cost.total / fmean(better):.2f}")


async def _cost_of_the_bot(size):
    async with open_rig() as rig:
        await _whole_games(await rig.parties(1))  # to warm up
        return await rig.cost(_whole_games(await rig.parties(size.tables)))


async def _cost_of_a_baseline(program, size):
    async with open_rig(program) as rig:
        parties = await rig.tables(size.tables)
        await play_moves(parties, 1)
        return (await rig.cost(play_games(parties, size.baseline_moves))).bot


async def _whole_games(parties):
    """From /new to the chart. Returns how many moves were tapped."""
    await together(party.deal() for party in parties)
    return sum(await together(party.play() for party in parties))
