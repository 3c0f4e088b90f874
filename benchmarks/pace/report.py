"""How many days a game takes across time zones: `python -m benchmarks.pace [GAMES]`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, quantiles

from benchmarks.pace.model import Game, Habits

ROWS = [
    *(
        Habits(preset, asking, plans)
        for preset in ("sevens", "fives")
        for asking, plans in (("ask", False), ("forced", False), ("forced", True), ("routine", False))
    ),
    Habits(seats=8),
    Habits(seats=8, plans=True),
    Habits(slow_players=2),
    Habits(slow_players=2, plans=True),
]


def measure(habits, games):
    return [Game(habits, seed).play() for seed in range(games)]


def main(games=500):
    print(
        "| Game | Level | Median days | 90th percentile | Against `ask` | Rings per player | Rings at night |"
    )
    print("|---|---|---|---|---|---|---|")
    asking_always = {}
    with ProcessPoolExecutor() as pool:
        for habits, outcomes in zip(ROWS, pool.map(partial(measure, games=games), ROWS), strict=True):
            days = [outcome.days for outcome in outcomes]
            game = f"`{habits.preset}`" + (f", {habits.seats} seats" if habits.seats != 4 else "")
            game += f", {habits.slow_players} slow players" if habits.slow_players else ""
            if habits.asking == "ask":
                asking_always[game] = median(days)
            cells = [
                game,
                f"`{habits.asking}`" + " with plans" * habits.plans,
                f"{median(days):.1f}",
                f"{quantiles(days, n=10)[-1]:.1f}",
                f"{asking_always[game] / median(days):.2f}×" if game in asking_always else "",
                f"{mean(outcome.rings for outcome in outcomes) / habits.seats:.1f}",
                str(sum(outcome.rings_at_night for outcome in outcomes)),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
