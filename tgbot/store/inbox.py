"""The inbox: updates wait in a stream until the commit that acts on one takes it out."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from tgbot.store import keys
from tgbot.store.owner import another_bots
from tgbot.store.scripts import Argument, Script

# Intake shows that it is alive every five seconds or so. A longer silence than this is an outage.
OUTAGE_AFTER = 15.0
# An update that has been held for this many seconds goes to whoever asks. Two workers on one do no harm.
_ABANDONED_AFTER = 3.0
_GRACE = 2.0  # seconds that a tap may have spent on its way to us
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
        self._bot_id, self._seen = bot_id, f"{keys.PREFIX}seen:{bot_id}:"
        self._receive, self._consume = Script(redis, "receive"), Script(redis, "consume")
        self._held, self._rewind = Script(redis, "held"), Script(redis, "rewind")

    async def receive(self, now: float, updates: Iterable[Incoming] = (), heartbeat: bool = True) -> int:
        """Store those not seen before. Returns the seconds of outage that the heartbeat ends.

        If that is negative the clock has gone back, and all that was waiting for a time is due now.
        """
        arguments: list[Argument] = []
        for update_id, sender, update in updates:
            arguments += f"{self._seen}{update_id // _BITMAP}", update_id % _BITMAP, sender, update
        gap = await self._receive(now, OUTAGE_AFTER, self._bot_id, int(heartbeat), *arguments)
        if isinstance(gap, list):
            raise another_bots(gap[0].decode(), self._bot_id)
        if gap < 0:
            await self._bring_back(now)
        return int(gap)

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

    async def holds_from(self, now: float, sender: int, deadline: float) -> bool:
        """Whether an update of theirs that came by then is still waiting."""
        return bool(await self._held(now, deadline, _GRACE, sender))

    async def require_writable(self) -> None:
        """A write that changes nothing, which a replica or a full server refuses all the same."""
        await self._redis.set(f"{keys.PREFIX}probe", "", xx=True)

    async def waiting(self) -> int:
        return int(await self._redis.xlen(keys.INBOX))

    async def drop(self, now: float, entry: str) -> None:
        await self._consume(now, entry)

    async def set_aside(self, now: float, entry: str, outline: bytes) -> None:
        await self._consume(now, entry, outline)

    async def outline_set_aside(self, outline: Callable[[bytes], bytes]) -> None:
        """An older release kept whole updates, with names and typed text."""
        for kept in await self._redis.lrange(keys.SET_ASIDE, 0, -1):
            if kept.startswith(b'{"update_id"'):
                await self._redis.linsert(keys.SET_ASIDE, "BEFORE", kept, outline(kept))
                await self._redis.lrem(keys.SET_ASIDE, 1, kept)

    async def counts(self) -> tuple[int, int]:
        """Updates waiting, and set aside."""
        return await self.waiting(), await self._redis.llen(keys.SET_ASIDE)

    async def _bring_back(self, now: float) -> None:
        async for key in self._redis.scan_iter(f"{keys.PREFIX}pace*", count=1000):
            await self._redis.delete(key)
        await self.take_abandoned(1000, held_for=0)  # so that their idle time counts from now
        await self._rewind(now)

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
