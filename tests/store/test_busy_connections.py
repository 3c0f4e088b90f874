import asyncio

import pytest
from redis import exceptions

from tgbot.settings import Settings
from tgbot.store.connection import MAX_CONNECTIONS, connect
from tgbot.store.documents import Documents, Snapshot
from tools.real_redis import RealRedis


@pytest.fixture
def server():
    with RealRedis() as server:
        yield server


@pytest.fixture
async def redis(server):
    async with connect(Settings("1:x", redis_url=server.url)) as redis:
        yield redis


async def counter(redis):
    """A script that adds its argument to a total, and returns the argument."""
    script = redis.register_script("redis.call('INCRBY', 'total', ARGV[1]) return tonumber(ARGV[1])")
    await script(args=[0])
    return lambda number: script(args=[number])


async def test_far_more_commands_than_connections_each_get_their_own_reply(redis):
    add = await counter(redis)
    assert await asyncio.gather(*map(add, range(200))) == list(range(200))
    assert len(await redis.client_list()) <= MAX_CONNECTIONS


async def test_all_fail_while_redis_is_away_and_work_again_when_it_is_back(server, redis):
    add = await counter(redis)
    server.kill()
    failures = await asyncio.gather(*map(add, range(100)), return_exceptions=True)
    assert {type(failure) for failure in failures} == {exceptions.ConnectionError}
    server.start()  # which has forgotten the script
    assert await asyncio.gather(add(1), add(2)) == [1, 2]


async def test_commands_whose_connection_breaks_are_sent_again_on_a_new_one(redis):
    add = await counter(redis)
    await redis.client_pause(60_000, all=False)
    held = asyncio.gather(add(1), add(2))
    while not (blocked := [each for each in await redis.client_list() if "b" in each["flags"]]):  # noqa: ASYNC110
        await asyncio.sleep(0.01)

    await redis.client_kill_filter(blocked[0]["id"])
    await redis.client_unpause()

    assert (await held, await redis.get("total")) == ([1, 2], b"3")


async def test_silence_times_out_and_its_late_replies_reach_nobody_else(server, monkeypatch):
    monkeypatch.setattr("tgbot.store.connection.TIMEOUT", 1.0)
    async with connect(Settings("1:x", redis_url=server.url)) as redis:
        add = await counter(redis)
        await redis.client_pause(60_000, all=False)
        failures = await asyncio.gather(add(1), add(2), return_exceptions=True)
        await redis.client_unpause()

        assert {type(failure) for failure in failures} == {exceptions.TimeoutError}
        assert await asyncio.gather(add(3), add(4)) == [3, 4]


async def test_a_blocking_read_holds_up_nothing(redis):
    add = await counter(redis)
    reader = asyncio.create_task(redis.blpop(["news"], 4))
    assert await add(1) == 1
    await redis.rpush("news", "done")
    assert (await reader)[1] == b"done"


async def test_reads_share_a_trip_but_never_one_that_has_started(club, monkeypatch):
    documents, mget, trips = Documents(club.redis), club.redis.mget, []
    has_read, may_return = asyncio.Event(), asyncio.Event()

    async def slow_mget(names):
        trips.append(len(names))
        found = await mget(names)
        has_read.set()
        await may_return.wait()
        return found

    async def read(user):
        await documents.fetch(snapshot := Snapshot(), [("player", user)])
        return snapshot.raw

    monkeypatch.setattr(club.redis, "mget", slow_mget)
    impatient, first, second = (asyncio.create_task(read(user)) for user in (1, 1, 2))
    await has_read.wait()
    impatient.cancel()
    await club.redis.set("sh:player:1", "new")
    late = asyncio.create_task(read(1))
    may_return.set()

    assert await asyncio.gather(first, second, late) == [
        {("player", 1): None},
        {("player", 2): None},
        {("player", 1): b"new"},
    ]
    assert trips == [2, 1]
