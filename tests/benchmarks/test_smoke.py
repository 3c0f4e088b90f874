import psutil

from benchmarks.chaos.forked_bot import fork
from benchmarks.speed import rig
from benchmarks.speed.figures import Size
from benchmarks.speed.rows import ROWS

TINY = Size(
    tables=1,
    baseline_moves=10,
    latency_moves=10,
    stored_games=(8, 16),
    rounds=1,
    long_game=30,
    memory_moves=10,
    overload_seconds=0.1,
)


class Forked(psutil.Process):
    """It saves each process its imports, which are most of a tiny run."""

    def __init__(self, *how):
        self._forked = fork(*how)
        super().__init__(self._forked.pid)

    def poll(self):
        return self._forked.exitcode

    def wait(self):
        self._forked.join()


async def test_the_benchmarks_run(monkeypatch):
    """These rows between them use the bot, both baselines, both ways of seeding and the app."""
    monkeypatch.setattr(rig, "launch", Forked)

    async def judged(row, tables):
        figures = ROWS[row](TINY._replace(tables=tables))
        return [figure.target async for figure in figures if figure.met is not None]

    tables = {"cpu": 1, "latency": 2, "stored": 1, "long-game": 4, "app-calls": 3}
    assert all(await rig.together(judged(*each) for each in tables.items()))
