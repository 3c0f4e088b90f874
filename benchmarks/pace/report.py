"""How many days a game takes across time zones."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import inf
from statistics import mean, median, quantiles

from benchmarks.pace.model import Game, Habits

# The most days that the median game may take, and the least share of real choices that must be tapped.
TARGETS = {
    Habits("sevens"): (4.3, 0.99),
    Habits("sevens", brisk=True): (2.5, 0.7),
    Habits("sevens", planners=4): (1.6, 0.5),
    Habits("fives"): (7.5, 0.99),
    Habits("fives", brisk=True): (4.2, 0.7),
    Habits("fives", planners=4): (3.1, 0.55),
}
_WAYS = [
    {"asking": "ask"},
    {},
    {"stock": "none"},
    {"asking": "routine"},
    {"brisk": True},
    {"planners": 4},
    {"planners": 4, "brisk": True},
    {"planners": 4, "at_once": True},
]
ROWS = [
    *(Habits(preset, **way) for preset in ("sevens", "fives") for way in _WAYS),
    Habits(seats=8),
    Habits(seats=8, planners=8),
    Habits(slow_players=2),
    Habits(slow_players=2, planners=4),
]
_COLUMNS = [
    "Game",
    "Way",
    "Median days",
    "Tapped",
    "Target",
    "90th percentile",
    "Rings per player",
    "Rings at night",
]


def measure(habits, games):
    return [Game(habits, seed).play() for seed in range(games)]


def report(games):
    """Prints a table, and returns the habits that miss their target."""
    print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|")
    missed = []
    with ProcessPoolExecutor() as pool:
        for habits, outcomes in zip(ROWS, pool.map(partial(measure, games=games), ROWS), strict=True):
            print(f"| {' | '.join(_cells(habits, outcomes))} |", flush=True)
            days, tapped = TARGETS.get(habits, (inf, 0))
            if median(outcome.days for outcome in outcomes) > days or tapped_share(outcomes) < tapped:
                missed.append(habits)
    return missed


def tapped_share(outcomes):
    return sum(outcome.tapped for outcome in outcomes) / sum(outcome.choices for outcome in outcomes)


def _cells(habits, outcomes):
    days = [outcome.days for outcome in outcomes]
    game = f"`{habits.preset}`" + (f", {habits.seats} seats" if habits.seats != 4 else "")
    way = [
        f"level `{habits.asking}`" * (habits.asking != "forced"),
        "no stock" * (habits.stock == "none"),
        f"plans by {'all' if habits.planners == habits.seats else habits.planners}" * bool(habits.planners),
        "at once" * habits.at_once,
        "Brisk" * habits.brisk,
    ]
    return [
        game + (f", {habits.slow_players} slow players" if habits.slow_players else ""),
        " and ".join(filter(None, way)) or "default",
        f"{median(days):.2f}",
        f"{tapped_share(outcomes):.0%}",
        "{} and {:.0%}".format(*TARGETS[habits]) if habits in TARGETS else "",
        f"{quantiles(days, n=10)[-1]:.1f}",
        f"{mean(outcome.rings for outcome in outcomes) / habits.seats:.1f}",
        str(sum(outcome.rings_at_night for outcome in outcomes)),
    ]
