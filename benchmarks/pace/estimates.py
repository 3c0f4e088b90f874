"""Writes the small table from which a lobby estimates a game's length."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.pace.model import Habits
from benchmarks.pace.report import measure
from core.presets import PRESETS

PATH = Path(__file__).parents[2] / "tgbot" / "views" / "modelled_days.py"
SEATS = (2, 4, 6, 8)


def median_days(habits, games):
    return round(median(outcome.days for outcome in measure(habits, games)), 1)


def write_estimates(games):
    rows = list(product(PRESETS, ("all", "none"), (False, True)))
    cells = [
        Habits(preset, stock=stock, brisk=brisk, seats=seats)
        for preset, stock, brisk in rows
        for seats in SEATS
    ]
    with ProcessPoolExecutor() as pool:
        days = iter(pool.map(partial(median_days, games=games), cells))
        lines = [
            f'    ("{preset}", "{stock}", {brisk}): {tuple(next(days) for _ in SEATS)},\n'
            for preset, stock, brisk in rows
        ]
    PATH.write_text(
        f'"""Median days in the pace model, over {games} games each. `make pace` writes this file."""\n\n'
        f"SEATS = {SEATS}\n"
        "# By preset, stock and Brisk: the days for each number of seats.\n"
        f"DAYS = {{\n{''.join(lines)}}}\n"
    )
