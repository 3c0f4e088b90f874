"""How many days a game takes across time zones."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, quantiles

from benchmarks.pace.model import Game, Habits

# The most days that the median game may take.
TARGETS = {
    Habits("sevens"): 4.3,
    Habits("sevens", brisk=True): 2.5,
    Habits("sevens", planners=4): 1.3,
    Habits("sevens", planners=4, brisk=True): 0.8,
    Habits("fives"): 7.5,
    Habits("fives", brisk=True): 4.2,
    Habits("fives", planners=4): 2.5,
    Habits("fives", planners=4, brisk=True): 1.6,
}
_WAYS = [
    {"asking": "ask"},
    {},
    {"stock": "none"},
    {"asking": "routine"},
    {"brisk": True},
    {"planners": 2},
    {"planners": 4},
    {"planners": 4, "brisk": True},
]
ROWS = [
    *(Habits(preset, **way) for preset in ("sevens", "fives") for way in _WAYS),
    Habits(seats=8),
    Habits(seats=8, brisk=True),
    Habits(seats=8, planners=8),
    Habits(slow_players=2),
    Habits(slow_players=2, brisk=True),
    Habits(slow_players=2, planners=4),
]
_COLUMNS = [
    "Game",
    "Way",
    "Median days",
    "Target",
    "90th percentile",
    "Own choices",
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
            if habits in TARGETS and median(outcome.days for outcome in outcomes) > TARGETS[habits]:
                missed.append(habits)
    return missed


def _cells(habits, outcomes):
    days = [outcome.days for outcome in outcomes]
    own = sum(outcome.own_choices for outcome in outcomes) / sum(outcome.choices for outcome in outcomes)
    game = f"`{habits.preset}`" + (f", {habits.seats} seats" if habits.seats != 4 else "")
    way = [
        f"level `{habits.asking}`" * (habits.asking != "forced"),
        "no stock" * (habits.stock == "none"),
        f"plans by {'all' if habits.planners == habits.seats else habits.planners}" * bool(habits.planners),
        "Brisk" * habits.brisk,
    ]
    return [
        game + (f", {habits.slow_players} slow players" if habits.slow_players else ""),
        " and ".join(filter(None, way)) or "default",
        f"{median(days):.2f}",
        str(TARGETS.get(habits, "")),
        f"{quantiles(days, n=10)[-1]:.1f}",
        f"{own:.0%}",
        f"{mean(outcome.rings for outcome in outcomes) / habits.seats:.1f}",
        str(sum(outcome.rings_at_night for outcome in outcomes)),
    ]
