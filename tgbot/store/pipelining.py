"""A Redis client that sends commands together when they pile up: one round trip, and one fsync, for all."""

import asyncio
from collections import deque
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, NamedTuple

import hiredis
from redis import exceptions
from redis.asyncio import Connection, Redis

from tgbot.store.errors import is_demoted
from tgbot.tasks import cancel

# Nearly all the traffic. Never list a command that blocks, or one whose reply the library would convert.
_SHARING = frozenset({"EVALSHA", "MGET", "LRANGE"})
_MOST_AT_ONCE = 64


class _Request(NamedTuple):
    command: bytes
    reply: asyncio.Future[Any]


class PipeliningRedis(Redis):
    """Nothing waits for company: a batch is whatever came while the last one was under way."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._waiting: deque[_Request] = deque()
        self._sender: asyncio.Task[None] | None = None

    async def execute_command(self, *command: Any, **options: Any) -> Any:
        if command[0] not in _SHARING:
            try:
                return await super().execute_command(*command, **options)  # type: ignore[no-untyped-call]
            except (exceptions.RedisError, OSError) as error:
                raise await self._after(error) from None
        request = _Request(hiredis.pack_command(command), asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())
        return await request.reply

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        await cancel([self._sender] if self._sender else [])
        self._answer([exceptions.ConnectionError("The client has been closed")] * len(self._waiting))
        await super().aclose(close_connection_pool)

    async def _send_all(self) -> None:
        while waiting := deque(request for request in self._waiting if not request.reply.cancelled()):
            self._waiting = waiting
            try:
                results = await self._send([request.command for request in waiting][:_MOST_AT_ONCE])
                if refusal := next(filter(is_demoted, results), None):
                    await self._after(refusal)
            except Exception as error:
                # Those behind fail too, so that nobody waits out one timeout after another.
                results = [await self._after(error)] * len(waiting)
            self._answer(results)

    async def _send(self, commands: list[bytes]) -> list[Any]:
        """The library's own pipeline would encode each argument in Python, and set a timer for each reply."""
        connection = await self.connection_pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            replies: list[Any] = await connection.retry.call_with_retry(
                partial(_exchange, connection, commands), lambda _error: connection.disconnect(nowait=True)
            )
        finally:
            await self.connection_pool.release(connection)
        return replies

    async def _after(self, error: Exception) -> Exception:
        """What to raise: only a `RedisError` is taken for an outage."""
        if is_demoted(error):
            # The old primary keeps its connections open. New ones look the address up again.
            with suppress(exceptions.RedisError, OSError):
                await self.connection_pool.disconnect(inuse_connections=False)
        return exceptions.ConnectionError(type(error).__name__) if isinstance(error, OSError) else error

    def _answer(self, results: list[Any]) -> None:
        for result in results:
            reply = self._waiting.popleft().reply
            if reply.cancelled():
                continue
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set_result(result)


async def _exchange(connection: Connection, commands: list[bytes]) -> list[Any]:
    """The reply to each command, or its refusal."""
    replies: list[Any] = []
    try:
        async with asyncio.timeout(connection.socket_timeout):
            await connection.send_packed_command(b"".join(commands))
            for _ in commands:
                try:
                    replies.append(await connection.read_response(timeout=inf))
                except exceptions.ResponseError as refusal:
                    replies.append(refusal)
    except BaseException as error:
        await connection.disconnect(nowait=True)  # or the next batch would get the unread replies
        if isinstance(error, TimeoutError):
            raise exceptions.TimeoutError("Redis does not answer") from None
        raise
    return replies
