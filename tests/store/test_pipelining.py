import asyncio

import pytest
from redis import exceptions

from tgbot.settings import Settings
from tgbot.store.connection import connect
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


async def test_commands_that_pile_up_share_round_trips_and_each_gets_its_own_reply(redis):
    add = await counter(redis)
    before = (await redis.info("stats"))["total_reads_processed"]
    assert await asyncio.gather(*map(add, range(200))) == list(range(200))
    assert (await redis.info("stats"))["total_reads_processed"] - before < 20
    assert await redis.mget(["total", "nothing"]) == [b"19900", None]


async def test_a_refused_command_fails_alone(redis):
    add = await counter(redis)
    one, refused, two = await asyncio.gather(add(1), add("many"), add(2), return_exceptions=True)
    assert (one, type(refused), two) == (1, exceptions.ResponseError, 2)


@pytest.mark.parametrize(("turns", "total"), [(1, b"101"), (2, b"111")])
async def test_a_cancelled_command_disturbs_no_other_and_is_dropped_if_it_has_not_left(redis, turns, total):
    add = await counter(redis)
    first, cancelled, last = (asyncio.create_task(add(number)) for number in (1, 10, 100))
    for _ in range(turns):
        await asyncio.sleep(0)
    cancelled.cancel()
    assert (await first, await last, await redis.get("total")) == (1, 100, total)


async def test_all_fail_while_redis_is_away_and_work_again_when_it_is_back(server, redis):
    add = await counter(redis)
    server.kill()
    failures = await asyncio.gather(*map(add, range(100)), return_exceptions=True)
    assert {type(failure) for failure in failures} == {exceptions.ConnectionError}
    server.start()  # which has forgotten the script
    assert await asyncio.gather(add(1), add(2)) == [1, 2]


async def test_a_command_that_cannot_be_encoded_fails_alone(redis):
    add = await counter(redis)
    one, failure, two = await asyncio.gather(add(1), add(None), add(2), return_exceptions=True)
    assert (one, type(failure), two) == (1, TypeError, 2)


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


@pytest.mark.parametrize("protocol", [2, 3])
async def test_shared_replies_are_as_the_library_gives_them(server, protocol):
    async with connect(Settings("1:x", redis_url=f"{server.url}?protocol={protocol}")) as redis:
        await redis.rpush("list", "é", 1.5, b"\0")
        assert await redis.lrange("list", 0, -1) == ["é".encode(), b"1.5", b"\0"]
        assert await redis.mget(["nothing"]) == [None]
        assert await redis.register_script("return {1, '', {ARGV[1]}}")(args=[0.1]) == [1, b"", [b"0.1"]]


async def test_a_blocking_read_holds_up_nothing(redis):
    add = await counter(redis)
    reader = asyncio.create_task(redis.blpop(["news"], 4))
    assert await add(1) == 1
    await redis.rpush("news", "done")
    assert (await reader)[1] == b"done"


async def test_closing_leaves_nobody_waiting(redis):
    read = asyncio.create_task(redis.mget(["total"]))
    await asyncio.sleep(0)
    await redis.aclose()
    with pytest.raises(exceptions.ConnectionError):
        await read
