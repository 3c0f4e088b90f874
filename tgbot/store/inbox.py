"""The inbox: updates wait in a stream until the commit that acts on one takes it out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from tgbot.store import keys
from tgbot.store.scripts import Argument, Script

# Intake shows that it is alive every five seconds or so. A longer silence than this is an outage.
OUTAGE_AFTER = 15.0
# An update that has been held for this many seconds goes to whoever asks. Two workers on one do no harm.
_ABANDONED_AFTER = 3.0
_GROUP = "workers"
_BITMAP = 8192


class Incoming(NamedTuple):
    update_id: int
    sender: int
    update: bytes


class InboxItem(NamedTuple):
    entry: str
    after: str  # the same sender's previous entry, if that was still waiting
    update: bytes


class Inbox:
    def __init__(self, redis: Redis, bot_id: str) -> None:
        self._redis: Any = redis
        self._seen = f"{keys.PREFIX}seen:{bot_id}:"
        self._receive, self._consume = Script(redis, "receive"), Script(redis, "consume")

    async def receive(self, now: float, updates: Iterable[Incoming] = ()) -> int:
        """Store those not seen before. Also the heartbeat: returns the seconds of outage it ends."""
        arguments: list[Argument] = []
        for update_id, sender, update in updates:
            arguments += f"{self._seen}{update_id // _BITMAP}", update_id % _BITMAP, sender, update
        return int(await self._receive(now, OUTAGE_AFTER, *arguments))

    async def take(self, most: int, wait: float = 0) -> list[InboxItem]:
        block = int(wait * 1000) or None
        try:
            found = await self._redis.xreadgroup(_GROUP, _GROUP, {keys.INBOX: ">"}, count=most, block=block)
        except ResponseError as error:
            await self._create_group(error)
            return await self.take(most)
        if isinstance(found, dict):
            found = [(name, entries[0]) for name, entries in found.items()]
        return _items(found[0][1]) if found else []

    async def take_abandoned(self, most: int, held_for: float = _ABANDONED_AFTER) -> list[InboxItem]:
        try:
            found = await self._redis.xautoclaim(keys.INBOX, _GROUP, _GROUP, int(held_for * 1000), count=most)
        except ResponseError as error:
            await self._create_group(error)
            return []
        return _items(found[1])

    async def holds(self, entry: str) -> bool:
        return bool(await self._redis.xrange(keys.INBOX, entry, entry))

    async def drop(self, now: float, entry: str) -> None:
        await self._consume(now, entry)

    async def set_aside(self, now: float, item: InboxItem) -> None:
        await self._consume(now, item.entry, item.update)

    async def counts(self) -> tuple[int, int]:
        """Updates waiting, and set aside."""
        return await self._redis.xlen(keys.INBOX), await self._redis.llen(keys.SET_ASIDE)

    async def _create_group(self, error: ResponseError) -> None:
        """On a new Redis, or one that has lost its data."""
        if not any(word in str(error) for word in ("NOGROUP", "UNBLOCKED", "key to exist")):
            raise error
        try:
            await self._redis.xgroup_create(keys.INBOX, _GROUP, id="0", mkstream=True)
        except ResponseError as refusal:
            if "BUSYGROUP" not in str(refusal):  # another worker was first
                raise


def _items(entries: list[tuple[bytes, dict[bytes, bytes]]]) -> list[InboxItem]:
    return [
        InboxItem(entry.decode(), data[b"after"].decode(), data[b"update"]) for entry, data in entries if data
    ]
