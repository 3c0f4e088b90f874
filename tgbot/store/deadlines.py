"""The sorted set of deadlines: one row for each open table, written by every commit that changes it."""

from typing import Any

from redis.asyncio import Redis

from tgbot.store import keys
from tgbot.store.inbox import OUTAGE_AFTER
from tgbot.store.scripts import Script

_LEASE = 10  # seconds after which a deadline that was taken, and not acted on, falls due again


class Deadlines:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis
        self._due = Script(redis, "due")

    async def take_due(self, now: float, most: int) -> list[str]:
        return [table.decode() for table in await self._due(now, OUTAGE_AFTER, most, _LEASE)]

    async def put_off(self, table: str, until: float) -> None:
        await self._redis.zadd(keys.DEADLINES, {table: until}, xx=True)

    async def earliest(self) -> float | None:
        first = await self._redis.zrange(keys.DEADLINES, 0, 0, withscores=True)
        return first[0][1] if first else None

    async def open_tables(self) -> int:
        return int(await self._redis.zcard(keys.DEADLINES))
