"""From a tap to the next prompt, at 10 moves a second and 50 ms a call, against the baseline."""

import asyncio
import time
from random import Random

from benchmarks.speed.figures import Figure, at_most, percentile
from benchmarks.speed.rig import BASELINES, BOT, open_rig

MOVES_A_SECOND = 10
CALL_SECONDS = 0.05


async def measure(size):
    medians, tails = {}, {}
    for program in (BOT, *BASELINES):
        # One at a time, four calls take 200 ms: that baseline falls ever further behind, so its run is short.
        moves = size.latency_moves // (10 if program == "sequential" else 1)
        async with open_rig(program) as rig:
            parties, waits = await rig.tables(size.tables), []
            rig.sandbox.faults.latency = CALL_SECONDS
            cost = await rig.cost(_tap_at_random_times(parties, moves, waits))
        medians[program], tails[program] = percentile(waits, 50), percentile(waits, 99)
        times = f"{1000 * medians[program]:.0f} ms, {1000 * tails[program]:.0f} ms"
        if program == BOT:
            yield Figure("Tap to next prompt: median, p99", f"{times} (CPU per move {cost})")
        else:
            yield Figure(f"baseline, {program}", f"{times} (CPU per move {cost.bot:.2f} ms)")
    for name, times, limit in (("median", medians, 0.33), ("p99", tails, 0.75)):
        best = min(times[program] for program in BASELINES)
        yield at_most(f"{name} against the better baseline", times[BOT] / best, limit)


async def _tap_at_random_times(parties, moves, waits):
    """Every program gets the same Poisson arrivals, which do not wait for earlier taps to be served."""
    random, due, free = Random(0), time.perf_counter(), asyncio.Queue()
    for party in parties:
        free.put_nowait(party)

    async def move(party):
        turn = await party.move()
        if party.over:
            await party.deal()
            await party.finish_swap()
        else:
            waits.append(turn.prompt)
        free.put_nowait(party)

    async with asyncio.TaskGroup() as group:
        for _ in range(moves):
            due += random.expovariate(MOVES_A_SECOND)
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(move(await free.get()))
    return moves
