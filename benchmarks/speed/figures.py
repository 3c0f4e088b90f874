"""What a benchmark reports, and how much work it does to find out."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: str
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {None: "", True: "met", False: "**missed**"}[self.met]
        return f"| {self.measure} | {self.value} | {self.target} | {verdict} |"


def at_most(measure, value, limit, unit=""):
    return Figure(measure, f"{value:.2f}{unit}", f"at most {limit}{unit}", value <= limit)


def percentile(values, percent):
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


class Size(NamedTuple):
    tables: int
    baseline_moves: int
    latency_moves: int
    stored_games: tuple[int, int]
    rounds: int  # of two things that are compared, taking turns
    long_game: int
    memory_moves: int
    overload_seconds: float


FULL = Size(100, 1500, 500, (1000, 100_000), 4, 1000, 100_000, 20)
QUICK = Size(20, 300, 60, (200, 4000), 2, 300, 3000, 3)
