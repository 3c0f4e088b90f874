"""From a tap to the next prompt, at 10 moves a second and 50 ms a call, against the baseline."""

import asyncio
import time
from random import Random

from benchmarks.speed.figures import Figure, at_most, percentile
from benchmarks.speed.rig import BASELINES, BOT, open_rig

MOVES_A_SECOND = 10
CALL_SECONDS = 0.05


async def measure(size):
    baselines = []
    for program in BASELINES:
        # One at a time, four calls take 200 ms: that baseline falls ever further behind, so its run is short.
        moves = size.latency_moves // (10 if program == "sequential" else 1)
        times, cost = await _run(program, size.tables, moves)
        baselines.append(times)
        yield Figure(f"baseline, {program}", f"{_in_ms(times)} (CPU per move {cost.bot:.2f} ms)")
    best = [min(each) for each in zip(*baselines, strict=True)]
    for kind in ("text", "picture"):
        times, cost = await _run(BOT, size.tables, size.latency_moves, pictures=kind == "picture")
        yield Figure(
            f"Tap to next prompt, {kind} turns: median, p99", f"{_in_ms(times)} (CPU per move {cost})"
        )
        for name, ours, theirs, limit in zip(("median", "p99"), times, best, (0.33, 0.75), strict=True):
            yield at_most(f"{kind} turns: {name} against the better baseline", ours / theirs, limit)


async def _run(program, tables, moves, pictures=False):
    """The median and the 99th percentile, and the CPU of a move."""
    async with open_rig(program) as rig:
        parties, waits = await rig.tables(tables, pictures=pictures), []
        assert all(bool(each.photo) == pictures for party in parties for each in party.prompts.values())
        rig.sandbox.faults.latency = CALL_SECONDS
        cost = await rig.cost(_tap_at_random_times(parties, moves, waits))
    return (percentile(waits, 50), percentile(waits, 99)), cost


def _in_ms(times):
    return ", ".join(f"{1000 * each:.0f} ms" for each in times)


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
