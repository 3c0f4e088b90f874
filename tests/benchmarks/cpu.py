"""CPU per move with many tables playing as fast as they are answered, against the baseline."""

from tests.benchmarks.figures import Figure, at_most
from tests.benchmarks.rig import BASELINES, BOT, open_rig, play_games, play_moves


async def measure(size):
    costs = {}
    for program in (BOT, *BASELINES):
        async with open_rig(program) as rig:
            parties = await rig.tables(size.tables)
            await play_moves(parties, 2)
            # All of a baseline's moves are alike, so fewer will do.
            moves = size.cpu_moves if program == BOT else size.cpu_moves // 5
            before = rig.calls()
            costs[program] = cost = await rig.cost(play_games(parties, moves))
            calls = f"{(rig.calls() - before) / moves:.1f} calls"
        if program == BOT:
            label = f"CPU per move, {size.tables} tables, with lobbies and charts: bot + Redis"
            yield Figure(label, f"{cost}, {calls}")
        else:
            yield Figure(f"baseline, {program}", f"{cost.bot:.2f} ms, {calls}")
    best = min(costs[program].bot for program in BASELINES)
    yield at_most("bot against the better baseline", costs[BOT].bot / best, 0.75)
    yield Figure("bot and Redis against the better baseline", f"{costs[BOT].total / best:.2f}")
