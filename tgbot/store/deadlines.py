"""When each open table, and each other document with a timer, is next due. Every commit keeps this up."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from redis.asyncio import Redis

from tgbot.actions.play.deadlines import next_deadline
from tgbot.model.limits import MINUTE
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table
from tgbot.store import keys
from tgbot.store.codec import document_kinds
from tgbot.store.inbox import OUTAGE_AFTER
from tgbot.store.scripts import Command, Script

_LEASE = 10  # seconds after which a deadline that was taken, and not acted on, falls due again
_SOON = 15  # seconds: a deadline this near is a computer's move or the like, which someone is watching for


class Due(NamedTuple):
    key: Key
    pressing: bool = False  # somebody is at the table now


class DueBatch(NamedTuple):
    due: list[Due]
    next_at: float
    updates_waiting: bool


class Deadlines:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis
        self._due = Script(redis, "due")

    async def take_due(self, now: float, most: int) -> DueBatch:
        next_at, waiting, pressing, others, timers = await self._due(now, OUTAGE_AFTER, most, _LEASE)
        due = [Due((Table.kind, table.decode()), pressing=True) for table in pressing]
        due += [Due((Table.kind, table.decode())) for table in others]
        due += [Due(msgspec.json.decode(timer, type=Key)) for timer in timers]
        return DueBatch(due, float(next_at), bool(waiting))

    async def put_off(self, key: Key, until: float) -> None:
        member = _member(key)
        for name in (keys.DEADLINES, keys.PRESSING) if key[0] == Table.kind else (keys.TIMERS,):
            await self._redis.zadd(name, {member: until}, xx=True)

    async def earliest(self) -> float | None:
        firsts = [
            await self._redis.zrange(name, 0, 0, withscores=True) for name in (keys.DEADLINES, keys.TIMERS)
        ]
        return min((float(first[0][1]) for first in firsts if first), default=None)

    async def open_tables(self) -> int:
        return int(await self._redis.zcard(keys.DEADLINES))


def due_time(document: Document | None, now: float) -> float | None:
    if isinstance(document, Table):
        return next_deadline(document, now)
    return document.due_at() if document else None


def has_timer(kind: str) -> bool:
    return document_kinds()[kind].due_at is not Document.due_at


def schedule(key: Key, document: Document | None, now: float, changed: bool = True) -> Iterator[Command]:
    """What a commit has to do for a document that it has changed, deleted or swept."""
    due, member = due_time(document, now), _member(key)
    if due is not None and due <= now and not changed:
        due = now + MINUTE  # it has passed and changed nothing, and must not be swept in a tight loop
    if key[0] == Table.kind:
        is_live = isinstance(document, Table) and document.live
        yield _set(keys.DEADLINES, member, due)
        yield _set(keys.PRESSING, member, due if due is not None and (is_live or due < now + _SOON) else None)
    elif has_timer(key[0]) or not changed:
        yield _set(keys.TIMERS, member, due)


def _set(name: str, member: str, due: float | None) -> Command:
    return ("ZREM", name, member) if due is None else ("ZADD", name, due, member)


def _member(key: Key) -> str:
    """A timer's is JSON, which keeps a number apart from a text."""
    return str(key[1]) if key[0] == Table.kind else msgspec.json.encode(key).decode()
