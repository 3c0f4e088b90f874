"""The backup that comes before a worker first writes to data of an older format or revision."""

import asyncio
from pathlib import Path

import pytest

from tests.club import DAY
from tgbot.model.player import Player
from tgbot.runtime.backups import back_up, restore
from tgbot.settings import SetupError
from tgbot.store import codec, keys
from tgbot.store.backup.file import Reader
from tgbot.store.backup.loading import load
from tgbot.store.counts import read_counts

RELEASED = Path(__file__).parents[1] / "released/format-1.backup"
HEADER = b"shithead backup\n"


def content(item):
    """A hash's fields come in any order."""
    return dict(zip(item.values[::2], item.values[1::2], strict=True)) if item.kind == "hash" else item.values


def items_of(path):
    with path.open("rb") as file:
        return {item.name: content(item) for item in Reader(file, path).items() if item.values}


@pytest.fixture
async def old(club, tmp_path):
    """A store as the first release left it."""
    with RELEASED.open("rb") as file:
        await load(club.redis, Reader(file, RELEASED), 0)
    await club.redis.delete(keys.FORMAT, *await club.redis.keys("sh:restore:*"))
    club.settings["data_dir"] = tmp_path
    await club.restart()
    return club


async def test_the_first_releases_data_is_saved_once_in_its_own_layout_and_counted(old, tmp_path):
    await asyncio.gather(old.worker.prepare_store(), old.new_worker().prepare_store())
    await old.worker.service.run(lambda work: work.add(Player(7)))
    old.now += DAY
    await old.worker.prepare_store()

    (saved,) = (tmp_path / "backups").iterdir()
    assert saved.read_bytes().startswith(HEADER + bytes([1, 1]))
    assert items_of(saved) == items_of(RELEASED)
    tables = [await old.table(name[6:]) for name in items_of(RELEASED) if name.startswith("table:")]
    dealt = sum(table.dealt is not None for table in tables)
    assert 0 < dealt < len(tables)
    groups = sum(name.startswith("group:") for name in items_of(RELEASED))
    assert (await read_counts(old.redis, old.now))[1:] == [(0, 0, groups), (0, 0, dealt)]


async def test_a_worker_that_cannot_save_old_data_does_not_start(old, tmp_path):
    (tmp_path / "backups").touch()
    for _ in range(2):
        with pytest.raises(SetupError, match="must be backed up"):
            await old.worker.prepare_store()


async def test_a_new_revision_is_a_migration_and_its_backup_goes_after_a_week(club, tmp_path, monkeypatch):
    club.settings |= {"data_dir": tmp_path, "redis_url": "redis://hosted.invalid"}
    await club.restart()
    await club.worker.prepare_store()
    await club.people(1)
    await club.worker.prepare_store()
    assert not list(tmp_path.iterdir())

    before = bytes([codec.FORMAT, codec.REVISION])
    monkeypatch.setattr(codec, "REVISION", codec.REVISION + 1)
    await club.worker.prepare_store()
    (saved,) = tmp_path.glob("backups/*")
    assert saved.read_bytes().startswith(HEADER + b"\x02" + before)

    for day in range(8):
        await club.worker.housekeeping.do_chores()
        assert saved.exists() == (day < 7)
        club.now += DAY


async def test_the_counters_come_back_with_a_backup(club, tmp_path):
    await club.worker.prepare_store()
    await club.people(2)
    await back_up(club.redis, path := tmp_path / "games", lambda: club.now)
    await club.redis.flushall()
    await club.worker.prepare_store()
    await club.worker.greet_operator()
    with path.open("rb") as file:
        await restore(club.redis, Reader(file, path), club.worker.service)
    await club.worker.prepare_store()

    assert (await read_counts(club.redis, club.now))[0] == (2, 2, 2)
