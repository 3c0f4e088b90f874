"""Measures how far the review can be trusted: `python -m tools.measure_reviews`."""

import time
from itertools import cycle
from statistics import fmean
from typing import Annotated

import typer

from core.computer.levels import Level
from core.computer.match import play_match
from core.computer.review import EFFORT, recheck, review
from core.presets import PRESETS

LONGER = 10
TABLES = (("sevens", 2), ("fives", 4), ("fives", 2), ("pub", 3), ("sevens", 3))
REVIEWED: tuple[Level, ...] = ("easy", "normal")


def main(
    games: Annotated[int, typer.Option(min=1, help="How many games to review.")] = 40,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 2027,
    effort: Annotated[int, typer.Option(min=1, help="The work of one review.")] = EFFORT,
) -> None:
    """Review one seat of each game, and search each flagged move again on ten times as many new deals."""
    flagged: dict[Level, list[bool]] = {level: [] for level in REVIEWED}
    claimed, found, seconds = [], [], []
    for number, (preset, seats), level in zip(range(games), cycle(TABLES), cycle(REVIEWED)):
        others: list[Level] = ["normal", "easy", "normal"]
        record, _ = play_match(PRESETS[preset], [level, *others[: seats - 1]], seed, number * seats)
        started = time.process_time()
        findings = review(record, 0, seed, effort=effort)
        seconds.append(time.process_time() - started)
        flagged[level].append(bool(findings))
        for finding in findings:
            again = recheck(record, finding, seed, LONGER * finding.deals)
            claimed.append(finding.better_chance - finding.played_chance)
            found.append(again.better_chance - again.played_chance)
            print(f"game {number}, move {finding.move_index + 1}: {claimed[-1]:+.0%}, then {found[-1]:+.0%}")
    for level, flags in flagged.items():
        print(f"games of {level} with a flag: {sum(flags)} of {len(flags)}")
    print(
        f"flagged moves that still favour the other play: {sum(gain > 0 for gain in found)} of {len(found)}"
    )
    if found:
        print(f"mean gain: {fmean(claimed):.1%} in the review, {fmean(found):.1%} in the longer search")
    print(f"CPU a review: mean {fmean(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    typer.run(main)
