import asyncio
from contextlib import asynccontextmanager, closing, suppress
from types import SimpleNamespace

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from tests.club import MINUTE
from tests.faults.scenes import club_on, duel, finish, lines_repeated, moves, tap_move
from tools.real_redis import RealRedis


@pytest.fixture
async def club(server):
    async with club_on(server, faultless=False) as club:
        yield club


@asynccontextmanager
async def running(worker):
    stopping = asyncio.Event()
    task = asyncio.create_task(worker.run(stopping))
    try:
        yield
    finally:
        stopping.set()
        await task


async def test_a_tap_is_not_confirmed_while_redis_is_away_and_counts_afterwards(club, server):
    group, people, table_id = await duel(club, "sevens 1m")
    await tap_move(club, people[0], table_id, "play Q")
    server.kill()
    for _ in range(2):
        with pytest.raises(RedisError):
            await club.worker.poller.poll(0)
    club.now += 2 * MINUTE
    server.start()
    await club.worker.sweeper.sweep()
    await club.settle()

    assert await moves(club, table_id) == ["play Q"]
    await finish(club, group, people, table_id)


async def test_an_update_in_hand_when_redis_dies_is_kept_and_not_set_aside(club, server):
    _, (ann, _), table_id = await duel(club)
    worker = club.worker
    tap = await tap_move(club, ann, table_id, "play 4")
    await worker.poller.poll(0)
    taken = await worker.inbox.take(10)
    server.kill()
    worker.dispatcher.dispatch(taken)
    await worker.dispatcher.tasks.finish()
    assert tap.answer is None
    server.start()
    worker.dispatcher.dispatch(await worker.inbox.take_abandoned(10, held_for=0))
    await worker.dispatcher.tasks.finish()

    assert not tap.answer.text
    assert await moves(club, table_id) == ["play 4"]
    assert await worker.inbox.counts() == (0, 0)


async def test_messages_in_flight_when_redis_dies_are_repeated_at_worst(club, server):
    group, (ann, bob), table_id = await duel(club)
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    await club.worker.courier.send_due()
    server.kill()
    await club.worker.courier.tasks.finish()
    server.start()
    await club.wait(10)

    assert await club.prompt(bob, table_id)
    assert await lines_repeated(club, group, table_id) <= 1


async def test_a_full_redis_counts_as_down_and_loses_no_tap(club):
    _, (ann, _), table_id = await duel(club)
    await tap_move(club, ann, table_id, "play 4")
    await club.redis.config_set("maxmemory", 1)
    with pytest.raises(RedisError):
        await club.worker.poller.poll(0)
    club.worker.alerts.failing("redis")
    await club.worker.sweeper.sweep()
    assert club.worker.alerts.is_down("redis")
    assert (await club.worker.monitor.health(None)).status == 503
    await club.redis.config_set("maxmemory", 0)
    await club.settle()

    assert not club.worker.alerts.is_down("redis")
    assert await moves(club, table_id) == ["play 4"]


async def test_a_redis_that_comes_back_empty_is_set_up_again(club):
    (ann,) = await club.people(1)
    await club.redis.flushall()

    assert await club.say(ann, "/help")


async def test_a_running_worker_recovers_by_itself_and_tells_the_operator(server):
    async with club_on(server, faultless=False, redis_url=server.url) as club:
        (operator,) = await club.people(1)
        _, (ann, bob), table_id = await duel(club)
        prompt = await club.prompt(ann, table_id)
        club.settings["operator_id"] = operator.id
        worker = club.new_worker()
        async with running(worker):
            await operator.chat.world.wait_for(lambda: club.telegram.calls.count("setMyCommands"), 10)
            server.kill()
            ann.tap(prompt, "4")
            while not worker.alerts.is_down("redis"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            club.now += 90
            server.start()

            await bob.chat.expect("Ann played 4", within=30)
            await operator.chat.expect("Redis was away", within=30)


@asynccontextmanager
async def address_of(servers):
    """Like a host's name for its primary: a new connection goes to the last of these servers."""

    async def pipe(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def forward(reader, writer):
        answers, commands = await asyncio.open_unix_connection(servers[-1].socket)
        await asyncio.gather(pipe(reader, commands), pipe(answers, writer))

    async with await asyncio.start_server(forward, "127.0.0.1", 0) as proxy:
        yield SimpleNamespace(url=f"redis://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")


@pytest.mark.parametrize("first_to_notice", ["health", "intake"])
async def test_after_a_failover_the_bot_is_unhealthy_until_it_has_found_the_new_primary(first_to_notice):
    with RealRedis("--repl-diskless-sync-delay", "0", tcp=True) as old, RealRedis(tcp=True) as new:
        servers = [old]
        async with (
            address_of(servers) as address,
            club_on(address, faultless=False) as club,
            Redis.from_url(old.url) as demoted,
            Redis.from_url(new.url) as promoted,
        ):
            _, (ann, _), table_id = await duel(club)
            await tap_move(club, ann, table_id, "play 4")
            await promoted.replicaof("127.0.0.1", old.port)
            while (await promoted.info("replication"))["master_link_status"] != "up":  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            await promoted.replicaof("NO", "ONE")
            await demoted.replicaof("127.0.0.1", new.port)
            servers.append(new)

            if first_to_notice == "health":
                assert (await club.worker.monitor.health(None)).status == 503
            else:
                with pytest.raises(RedisError):
                    await club.worker.poller.poll(0)
            await club.settle()

            assert (await club.worker.monitor.health(None)).status == 200
            assert await moves(club, table_id) == ["play 4"]
