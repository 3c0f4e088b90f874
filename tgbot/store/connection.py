"""The way to Redis: the operator's, or the private one."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any
from urllib.parse import quote

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tgbot.settings import Settings, SetupError
from tgbot.store.errors import is_demoted

# Two processes overlapping in a deploy, and a backup, fit in the 20 that small hosted plans allow.
MAX_CONNECTIONS = 8
TIMEOUT = 5.0
_OLDEST_VERSION = (6, 2)
NO_INFO = "Redis does not allow INFO: check for yourself that it persists data and evicts no keys."


class _Client(Redis):
    async def execute_command(self, *command: Any, **options: Any) -> Any:
        try:
            return await super().execute_command(*command, **options)  # type: ignore[no-untyped-call]
        except OSError as error:  # only a `RedisError` is taken for an outage
            raise exceptions.ConnectionError(type(error).__name__) from None
        except exceptions.RedisError as error:
            if is_demoted(error):
                # The old primary keeps its connections open. New ones look the address up again.
                with suppress(exceptions.RedisError, OSError):
                    await self.connection_pool.disconnect(inuse_connections=False)
            raise


@asynccontextmanager
async def connect(settings: Settings, *, borrow: bool = False) -> AsyncIterator[Redis]:
    """A checked client that answers in bytes. `borrow` leaves the private server as it was found.

    A command whose connection breaks is sent once more on a new one, so it must be safe to repeat.
    """
    async with AsyncExitStack() as stack:
        url = settings.redis_url
        if url is None:
            if sys.platform == "win32":
                raise SetupError("REDIS_URL is not set, and the private Redis does not run on Windows.")
            from tgbot.store.private_server import private_server

            socket = await stack.enter_async_context(private_server(settings.data_dir, borrow=borrow))
            url = "unix://" + quote(socket)
        redis = _Client.from_pool(_pool(url, settings.redis_tls_verify))
        stack.push_async_callback(redis.aclose)
        await _check(redis)
        yield redis


async def durability_warnings(redis: Redis) -> list[str]:
    """How this server could lose games. From INFO, since hosted servers often forbid CONFIG."""
    try:
        info = await redis.info()
    except exceptions.ResponseError:
        return [NO_INFO]
    return [trouble for trouble in (persistence_trouble(info), eviction_trouble(info)) if trouble]


def persistence_trouble(info: Mapping[str, Any]) -> str | None:
    if info.get("aof_enabled") != 0:
        return None
    # INFO does not say whether snapshots are scheduled.
    return (
        "Redis has no append-only persistence: if it restarts, all moves since its last snapshot, "
        "or all games if it takes none, are lost. Set `appendonly yes`."
    )


def eviction_trouble(info: Mapping[str, Any]) -> str | None:
    if (policy := info.get("maxmemory_policy", "noeviction")) == "noeviction":
        return None
    return (
        f"Redis may evict games when its memory is full (policy {policy}). Set `maxmemory-policy noeviction`."
    )


def _pool(url: str, verify: bool) -> BlockingConnectionPool:
    ours: dict[str, Any] = {
        "max_connections": MAX_CONNECTIONS,
        "timeout": TIMEOUT,
        "socket_timeout": TIMEOUT,
        "socket_connect_timeout": TIMEOUT,
        "decode_responses": False,
        "retry": Retry(NoBackoff(), 1, supported_errors=(exceptions.ConnectionError,)),
    }
    if not verify and url.startswith("rediss:"):
        ours |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    try:
        pool = BlockingConnectionPool(**{**parse_url(url), **ours})
        pool.make_connection()  # type: ignore[no-untyped-call]  # Opens nothing, but checks the options.
    except (ValueError, TypeError, exceptions.RedisError):
        raise SetupError("REDIS_URL has an unknown or malformed option after its `?`.") from None
    return pool


async def _check(redis: Redis) -> None:
    options = redis.connection_pool.connection_kwargs
    address = options.get("path") or f"{options.get('host')}:{options.get('port', 6379)}"
    try:
        async with asyncio.timeout(TIMEOUT):
            version = await _version(redis)
            is_cluster = await _is_cluster(redis)
    except (exceptions.RedisError, OSError) as error:
        raise SetupError(f"Cannot use Redis at {address}: {_explain(error)}.") from None
    if is_cluster:
        raise SetupError(f"Redis at {address} is in cluster mode, and the bot needs a single server.")
    if version and tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_VERSION:
        raise SetupError(f"Redis at {address} is version {version}, and the bot needs 6.2 or newer.")


async def _version(redis: Redis) -> str:
    try:
        return str((await redis.info("server")).get("redis_version", ""))
    except exceptions.ResponseError:
        await redis.ping()  # A server that only forbids INFO will do.
        return ""


async def _is_cluster(redis: Redis) -> bool:
    """By asking for keys of two slots, which also finds a cluster that forbids INFO or is behind a proxy."""
    try:
        await redis.exists("sh:a", "sh:b")
    except exceptions.ResponseError as error:
        return isinstance(
            error, exceptions.ClusterError | exceptions.ClusterCrossSlotError | exceptions.AskError
        )
    return False


def _explain(error: Exception) -> str:
    """In our own words, since a server's error may quote the command that carried the password."""
    text = str(error).lower()
    if isinstance(error, exceptions.AuthenticationError) or "password" in text:
        return "the password or user name in REDIS_URL is wrong or missing"
    if isinstance(error, exceptions.NoPermissionError):
        return "the user in REDIS_URL is not allowed to run commands"
    if "certificate" in text:
        return "its certificate is not trusted. If it is self-signed, set REDIS_TLS_VERIFY=false"
    if "db index" in text:
        return "it has no database with the number in REDIS_URL"
    if "max number of clients" in text:
        return "it has no connections to spare"
    if isinstance(error, TimeoutError | exceptions.TimeoutError):
        return "it does not answer. Check REDIS_URL, and whether it should begin redis:// or rediss://"
    return (
        "it is unreachable. Check that it runs, and the address and scheme (rediss:// for TLS) in REDIS_URL"
    )
