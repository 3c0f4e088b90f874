"""Every benchmark, by the name that chooses it. Each takes a `Size` and yields `Figure`s."""

from benchmarks.speed import (
    app,
    calls,
    cpu,
    cup,
    engine,
    flood,
    growth,
    idle,
    latency,
    league,
    memory,
    overload,
    pictures,
    planned,
)
from benchmarks.speed.figures import Figure

_FASTEST_OTHER_ENGINE = 29_000  # moves a second, in Python on a machine like that of docs/performance.md


async def _engine(size):
    for preset in ("sevens", "fives"):
        speed = engine.moves_a_second(preset, 4)
        yield Figure(
            f"Engine, `lowest` in four seats, `{preset}`",
            f"{speed:,.0f} moves a second",
            f"well past {_FASTEST_OTHER_ENGINE:,}",
            speed > 1.25 * _FASTEST_OTHER_ENGINE,
        )


ROWS = {
    "calls": calls.measure,
    "board": calls.with_a_pinned_board,
    "planned": planned.measure,
    "pictures": pictures.measure,
    "cpu": cpu.measure,
    "latency": latency.measure,
    "stored": growth.many_games,
    "long-game": growth.long_game,
    "redis-memory": memory.in_redis,
    "bot-memory": memory.of_the_bot,
    "overload": overload.measure,
    "flood": flood.measure,
    "cup": cup.measure,
    "idle": idle.measure,
    "league": league.measure,
    "app-size": app.first_load,
    "app-calls": app.calls,
    "app-latency": app.latency,
    "app-crowd": app.crowd,
    "app-animation": app.animation,
    "engine": _engine,
}
