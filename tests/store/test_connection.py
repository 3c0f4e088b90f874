import asyncio
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from tgbot.settings import Settings, SetupError
from tgbot.store import connection
from tgbot.store.connection import connect, durability_warnings
from tgbot.store.errors import is_outage
from tools.real_redis import RealRedis, free_port


def at(url, **more):
    return Settings("1:token", redis_url=url, **more)


async def refusal(url):
    with pytest.raises(SetupError) as caught:
        async with connect(at(url)):
            pass
    assert "hunter2" not in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@asynccontextmanager
async def impostor(reply_to):
    """A server that answers each command with `reply_to(its words)`."""

    async def serve(reader, writer):
        while header := await reader.readline():
            lines = [await reader.readline() for _ in range(2 * int(header[1:]))]
            writer.write(reply_to([line.strip() for line in lines[1::2]]))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize("tcp", [False, True])
async def test_many_callers_share_eight_connections_whatever_the_url_says(tcp):
    with RealRedis(tcp=tcp) as server:
        async with connect(at(server.url + "?max_connections=50")) as redis:
            assert await asyncio.gather(*(redis.echo("x") for _ in range(100))) == [b"x"] * 100
            assert len(await redis.client_list()) == 8


@pytest.mark.parametrize("tcp", [False, True])
async def test_stale_connections_heal_after_a_restart(tcp):
    with RealRedis(tcp=tcp, fsync=True) as server:
        async with connect(at(server.url)) as redis:
            await asyncio.gather(*(redis.incr("moves") for _ in range(20)))
            killed = server.pid
            server.restart()
            assert server.pid != killed
            assert await asyncio.gather(*(redis.get("moves") for _ in range(20))) == [b"20"] * 20


async def test_a_self_signed_certificate_needs_the_option(tmp_path):
    key, certificate, port = str(tmp_path / "key"), str(tmp_path / "certificate"), free_port()
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=redis"]
    await asyncio.to_thread(
        subprocess.run, [*request, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    files = "--tls-key-file", key, "--tls-cert-file", certificate
    with RealRedis("--tls-port", str(port), "--tls-auth-clients", "no", *files):
        assert "REDIS_TLS_VERIFY=false" in await refusal(f"rediss://127.0.0.1:{port}")
        assert "rediss://" in await refusal(f"redis://127.0.0.1:{port}")
        async with connect(at(f"rediss://127.0.0.1:{port}?ssl_cert_reqs=none")) as redis:
            assert await redis.ping()
        async with connect(at(f"rediss://127.0.0.1:{port}", redis_tls_verify=False)) as redis:
            assert await redis.ping()


@pytest.mark.parametrize("has_slots", [False, True])
async def test_a_cluster_is_refused(has_slots):
    with RealRedis("--cluster-enabled", "yes", "--cluster-port", str(free_port()), tcp=True) as server:
        if has_slots:
            async with Redis.from_url(server.url) as redis:
                await redis.execute_command("CLUSTER ADDSLOTS", *range(16384))
        assert "cluster mode" in await refusal(server.url)


async def test_only_what_a_retry_can_cure_is_an_outage():
    async def outage(script):
        with pytest.raises(RedisError) as caught:
            await redis.eval(script, 0)
        return is_outage(caught.value)

    write = "return redis.call('SET', 'key', 'text')"
    with RealRedis() as server:
        async with connect(at(server.url)) as redis:
            await redis.eval(write, 0)
            for fault in ("redis.call('LLEN', 'key')", "redis.call('INCR', 'key')", "return nil + 1", "?"):
                assert not await outage(fault)
            for name, value in (("maxmemory", 1), ("min-replicas-to-write", 1)):
                await redis.config_set(name, value)
                assert await outage(write)
                await redis.config_set(name, 0)
            await redis.replicaof("127.0.0.1", free_port())
            assert await outage(write)
            server.kill()
            assert await outage(write)
    assert not is_outage(FileNotFoundError("a font"))


async def test_the_password_database_and_options_must_be_right():
    with RealRedis("--requirepass", "p@ss", tcp=True) as server:
        right = server.url.replace("//", "//:p%40ss@")
        assert "password" in await refusal(server.url)
        assert "password" in await refusal(server.url.replace("//", "//:hunter2@"))
        assert "no database" in await refusal(right + "/99")
        assert "option" in await refusal(right + "?colour=hunter2")
        async with connect(at(right + "/1")) as redis:
            assert await redis.ping()


async def test_an_unreachable_server_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert address in await refusal(f"redis://:hunter2@{address}")


async def test_a_silent_server_is_given_up_on(monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.1)
    async with impostor(lambda _: b"") as url:
        assert "does not answer" in await refusal(url)


async def test_an_old_server_is_refused():
    def redis_5(words):
        if words[0] == b"INFO":
            return b"$20\r\nredis_version:5.0.14\r\n"
        return b"-ERR unknown command `%s`, with args beginning with: \r\n" % words[0]

    async with impostor(redis_5) as url:
        assert "version 5.0.14, and the bot needs 6.2" in await refusal(url)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ((), []),
        (("--appendonly", "no"), ["persistence"]),
        (("--maxmemory-policy", "volatile-lru"), ["evict"]),
        (("--appendonly", "no", "--maxmemory-policy", "allkeys-lru"), ["persistence", "evict"]),
        (("--rename-command", "INFO", ""), ["INFO"]),
    ],
)
async def test_durability_is_judged_without_config(options, expected):
    with RealRedis("--rename-command", "CONFIG", "", *options) as server:
        async with connect(at(server.url)) as redis:
            warnings = await durability_warnings(redis)
    assert all(word in warning for word, warning in zip(expected, warnings, strict=True))
