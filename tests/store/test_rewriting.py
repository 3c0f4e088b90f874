"""/forget reaches the private Redis's files."""

from contextlib import asynccontextmanager

import pytest

from tests.club import DAY, MINUTE, open_club
from tgbot.actions.people.forgetting import forget
from tgbot.settings import Settings
from tgbot.store.connection import connect
from tgbot.store.data_files import rewrite_if_due
from tools.bot_process import until


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "redis"


@asynccontextmanager
async def private_club(folder, **how):
    async with connect(Settings("", data_dir=folder.parent)) as redis, open_club(redis, **how) as club:
        await redis.config_set("rdbcompression", "no")  # or a name could hide from the search
        await rewrite_if_due(redis, folder, club.now)
        yield club


def on_disk(folder, text):
    files = [*folder.rglob("*.aof"), *folder.rglob("*.rdb")]
    try:
        return any(text.encode() in path.read_bytes() for path in files)
    except FileNotFoundError:  # Redis is deleting the old files
        return True


async def be_forgotten(club, person):
    await club.worker.service.run(lambda work: forget(work, work.player(person.id)))


async def test_a_forgotten_person_leaves_the_files_even_if_the_bot_restarts_first(folder):
    async with private_club(folder) as club:
        leaver, _ = await club.people(["Zenobia", "Quentin"])
        await club.say(leaver, "a private remark")
        await club.redis.save()
        await be_forgotten(club, leaver)
        assert all(on_disk(folder, text) for text in ("Zenobia", "private remark"))
    async with private_club(folder, start="2027-01-11 12:15"):
        await until(lambda: not on_disk(folder, "Zenobia"))

    assert not on_disk(folder, "private remark")
    assert on_disk(folder, "Quentin")


async def test_many_forgets_make_few_rewrites_and_none_is_missed(folder):
    async with private_club(folder) as club:
        people, rewrites = await club.people([f"Leaver{number}" for number in range(15)]), []
        for minute in range(45):
            if minute < len(people):
                await be_forgotten(club, people[minute])
            club.now += MINUTE
            if await rewrite_if_due(club.redis, folder, club.now):
                rewrites.append(minute)

        assert len(rewrites) == 2
        await until(lambda: not on_disk(folder, "Leaver"))


async def test_typed_text_leaves_the_files_within_a_day_even_beside_a_waiting_update(folder):
    async with private_club(folder) as club:
        (ann,) = await club.people(1)
        ann.say("a private remark")
        ann.say("/help")
        await club.worker.poller.poll(0)
        club.worker.dispatcher.dispatch(await club.worker.inbox.take(1))
        await club.worker.dispatcher.tasks.finish()

        assert not await rewrite_if_due(club.redis, folder, club.now + DAY / 2)
        assert await rewrite_if_due(club.redis, folder, club.now + DAY)
        await until(lambda: not on_disk(folder, "private remark"))
