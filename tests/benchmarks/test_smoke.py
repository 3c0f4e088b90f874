from benchmarks.speed.figures import Size
from benchmarks.speed.rig import together
from benchmarks.speed.rows import ROWS

TINY = Size(
    tables=4,
    baseline_moves=10,
    latency_moves=10,
    stored_games=(8, 16),
    rounds=1,
    long_game=30,
    memory_moves=10,
    overload_seconds=0.1,
)


async def test_the_benchmarks_run():
    """These rows between them use the bot, both baselines, both ways of seeding and the app."""

    async def judged(row):
        return [figure.target async for figure in ROWS[row](TINY) if figure.met is not None]

    assert all(await together(map(judged, ("cpu", "latency", "stored", "long-game", "app-calls"))))
