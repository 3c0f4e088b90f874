"""Four times the calls that Telegram allows, with the default pacing and the flood limits on."""

import asyncio
import time
from random import Random

from benchmarks.speed.figures import Figure, percentile
from benchmarks.speed.rig import open_rig, together

MOVES_A_SECOND = 30  # each is a prompt, a receipt, a log and a deletion


async def measure(size):
    moves, random = int(size.overload_seconds * MOVES_A_SECOND), Random(0)
    async with open_rig() as rig:
        # Enough tables that some always have a prompt to tap, and few enough that many move twice.
        parties = await rig.tables(moves // 2 + 5)
        await rig.stop()
        await rig.start(paced=True)
        calls, turns, began = rig.sandbox.calls, [], time.perf_counter()
        calls.clear()
        for number in range(1, moves + 1):
            ready = await rig.sandbox.wait_for(lambda: [party for party in parties if party.prompts])
            turns.append(random.choice(ready).tap())
            await asyncio.sleep(began + number / MOVES_A_SECOND - time.perf_counter())
        ended = time.perf_counter()
        await rig.rest()
        drained = time.perf_counter()
        await together(party.until(lambda party=party: party.prompts or party.over) for party in parties)
        logs = sum(calls.count(chat=party.group) for party in parties)
        sent = calls.count("sendMessage", "editMessageText", "deleteMessages")
        floods = calls.count(status=429)
    lost = sum(turn.log is None or bool(turn.tap.answer.text) for turn in turns)
    prompt = percentile([turn.prompt for turn in turns if turn.prompt], 50)
    log = percentile([turn.log for turn in turns if turn.log], 50)
    demand = f"{moves / (ended - began):.0f} moves a second for {ended - began:.0f} s"
    yield Figure(f"Demand of {demand}: 429s", str(floods), "none", not floods)
    yield Figure(
        "median wait of a prompt, of a log", f"{prompt:.1f} s, {log:.1f} s", "prompts first", prompt < log
    )
    yield Figure("calls in the group per move", f"{logs / moves:.2f}", "logs merge", logs < moves)
    yield Figure("backlog gone after; moves lost", f"{drained - ended:.0f} s; {lost}", "it drains", not lost)
    yield Figure("messages, edits and deletions a second", f"{sent / (drained - began):.1f}")
