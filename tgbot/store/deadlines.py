"""When each document is next due. Every commit keeps this up.

There are three lanes, so that no crowd holds up a game: the open tables, those of them that somebody is at,
and all else.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from redis.asyncio import Redis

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
        for lane, member in _lanes(key).items():
            await self._redis.zadd(lane, {member: until}, xx=True)

    async def earliest(self) -> float | None:
        firsts = [
            await self._redis.zrange(name, 0, 0, withscores=True) for name in (keys.DEADLINES, keys.TIMERS)
        ]
        return min((float(first[0][1]) for first in firsts if first), default=None)

    async def open_tables(self) -> int:
        return int(await self._redis.zcard(keys.DEADLINES))


def has_timer(kind: str) -> bool:
    return document_kinds()[kind].due_at is not Document.due_at


def schedule(key: Key, document: Document | None, now: float, changed: bool = True) -> Iterator[Command]:
    """What a commit has to do for a document that it has changed, deleted or swept."""
    due = document.due_at() if document else None
    if due is not None and due <= now and not changed:
        due = now + MINUTE  # it has passed and changed nothing, and must not be swept in a tight loop
    lanes = _lanes(key)
    if isinstance(document, Table) and document.is_open:
        del lanes[keys.TIMERS]
        is_pressing = document.live or any(seat.watched_until for seat in document.seats)
        chosen = list(lanes) if is_pressing or (due or 0) < now + _SOON else [keys.DEADLINES]
    else:
        chosen = [keys.TIMERS]
    for lane, member in lanes.items() if has_timer(key[0]) or not changed else ():
        yield ("ZADD", lane, due, member) if due is not None and lane in chosen else ("ZREM", lane, member)


def _lanes(key: Key) -> dict[str, str]:
    """The sorted sets that may hold a document, with its name in each. JSON keeps a number from a text."""
    of_tables = dict.fromkeys((keys.DEADLINES, keys.PRESSING) if key[0] == Table.kind else (), str(key[1]))
    return of_tables | {keys.TIMERS: msgspec.json.encode(key).decode()}
