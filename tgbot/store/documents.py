"""Reading documents and journals, and the one atomic write that a command ends in."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

from redis.asyncio import Redis

from core.rules import MAX_SEATS
from tgbot.model.journal import Entry
from tgbot.model.league.career import Erasure
from tgbot.model.limits import MINUTE, Span
from tgbot.model.player import Player
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.store import codec, keys
from tgbot.store.counts import increments
from tgbot.store.deadlines import Due, schedule
from tgbot.store.outbox import Outgoing, Priority, feed_name
from tgbot.store.scripts import Argument, Command, Script

T = TypeVar("T")
Outcome: TypeAlias = Literal["committed", "conflict", "repeated"]
_PERSONAL = (Player.kind, Erasure.kind)  # the first and the last thing that /forget deletes
_FORGETS_KEPT = 100
_MOST_CHATS = MAX_SEATS + 1  # a full table and its group. A command that writes to more writes to a crowd.


class NotLoaded(Exception):
    """A command has asked for more than was fetched. With no keys, it is the outages."""

    def __init__(self, wanted: Sequence[Key] = ()) -> None:
        self.wanted = wanted


class JournalNotLoaded(Exception):
    def __init__(self, table: str, length: int) -> None:
        self.table, self.length = table, length


class Snapshot:
    """What has been fetched for one command: a `DocumentSource` that never waits."""

    def __init__(self) -> None:
        self.raw: dict[Key, bytes | None] = {}
        self.known_outages: list[Span] | None = None
        self.journals: dict[tuple[str, int], list[Entry]] = {}
        self.unreadable: dict[Key, Unreadable] = {}

    def read(self, wanted: Sequence[Key], /) -> list[Document | Unreadable | None]:
        if missing := [key for key in wanted if key not in self.raw]:
            raise NotLoaded(missing)
        return [self._decode(key) for key in wanted]

    def outages(self) -> Sequence[Span]:
        if self.known_outages is None:
            raise NotLoaded
        return self.known_outages

    def entries(self, table: str, length: int, /) -> Sequence[Entry]:
        if (table, length) not in self.journals:
            raise JournalNotLoaded(table, length)
        return self.journals[table, length]

    def _decode(self, key: Key) -> Document | Unreadable | None:
        try:
            return None if (raw := self.raw[key]) is None else codec.read_document(key, raw)
        except Unreadable as error:
            self.unreadable[key] = error
            return error


class Documents:
    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis
        self._commit = Script(redis, "commit")
        self._wanted: set[Key] = set()
        self._trips: dict[object, asyncio.Task[Any]] = {}  # that have yet to start

    async def fetch(self, snapshot: Snapshot, wanted: Sequence[Key]) -> None:
        self._wanted.update(wanted)
        found = await self._together("documents", self._fetch_wanted)
        snapshot.raw.update((key, found[key]) for key in wanted)

    async def _fetch_wanted(self) -> dict[Key, bytes | None]:
        wanted, self._wanted = list(self._wanted), set()
        return dict(zip(wanted, await self._redis.mget([keys.document(key) for key in wanted]), strict=True))

    async def _together(self, name: object, read: Callable[[], Awaitable[T]]) -> T:
        """A move wakes all its table's pages at once, and they share one trip.

        Nobody joins a trip that has started, so nobody gets what was stored before they asked.
        """

        async def start() -> T:
            del self._trips[name]
            return await read()

        if name not in self._trips:
            self._trips[name] = trip = asyncio.create_task(start())
            # If all who waited have gone, its failure is nobody's concern.
            trip.add_done_callback(lambda done: done.cancelled() or done.exception())
        found: T = await asyncio.shield(self._trips[name])
        return found

    async def outages(self) -> list[Span]:
        spans = (line.split() for line in await self._redis.lrange(keys.OUTAGES, 0, -1))
        return [(float(begins), float(ends)) for begins, ends in spans]

    async def journal(self, table: str, start: int, end: int) -> list[Entry]:
        read = partial(self._redis.lrange, keys.journal(table), start, end - 1)
        found = await self._together((table, start, end), read) if start < end else []
        if len(found) != end - start:
            raise Unreadable(f"the journal of table {table}")
        return [codec.read_entry(table, raw) for raw in found]

    async def cursors(self, table: str) -> dict[int | None, bytes]:
        """As stored, by seat. None is the group's."""
        found = await self._redis.hgetall(keys.cursors(table))
        return {None if reader == b"group" else int(reader): raw for reader, raw in found.items()}

    async def commit(
        self, snapshot: Snapshot, work: UnitOfWork, entry: str = "", swept: Due | None = None
    ) -> Outcome:
        """Store the change, if every document that it read still stands and its inbox entry is still there.

        `swept` is a deadline that has been leased, and has to be put back even if nothing changed.
        """
        header = codec.new_header()
        commands = [*_appends(work), *_writes(snapshot, work, header, swept), *_marks(work, swept)]
        commands += increments(work, snapshot.raw)
        if not commands and not entry:
            return "committed"
        arguments: list[Argument] = [entry, header, len(work.documents)]
        for key in work.documents:
            arguments += keys.document(key), (snapshot.raw.get(key) or b"")[: codec.HEADER]
        for command in commands:
            arguments += len(command), *command
        outcome: Outcome = (await self._commit(work.now, *arguments)).decode()
        return outcome


def _appends(work: UnitOfWork) -> Iterable[Command]:
    for table, length in work.cuts.items():
        yield "LTRIM", keys.journal(table), 0, length - 1
    for table, entries in work.entries.items():
        yield "RPUSH", keys.journal(table), *map(codec.write_entry, entries)


def _writes(snapshot: Snapshot, work: UnitOfWork, header: bytes, swept: Due | None) -> Iterable[Command]:
    for key, document in work.documents.items():
        name, raw = keys.document(key), snapshot.raw.get(key)
        if document is None:
            if changed := raw is not None:
                yield "DEL", name, *keys.companions(key)
                yield from _ask_for_rewrite(work.now) if key[0] in _PERSONAL else ()
            elif swept and key == swept.key:
                yield "DEL", name, *keys.companions(key)
        else:
            body = codec.document_body(document)
            if changed := raw is None or raw[codec.HEADER :] != body:
                yield "SET", name, header + body
            if changed and (expires := document.expires_at()) is not None:
                for each in (name, *keys.companions(key)):
                    yield "EXPIRE", each, max(1, round(expires - work.now))
        if changed or (swept and key == swept.key):
            yield from schedule(key, document, work.now, changed)


def _ask_for_rewrite(now: float) -> Iterable[Command]:
    """What has been deleted stays in Redis's files until they are rewritten."""
    yield "ZADD", keys.FORGETS, now, int(now // MINUTE)
    yield "ZREMRANGEBYRANK", keys.FORGETS, 0, -_FORGETS_KEPT - 1


def _marks(work: UnitOfWork, swept: Due | None) -> Iterable[Command]:
    outgoing = work.effect(Outgoing)
    for chat, queued in outgoing.queued:
        yield "NOTE", f"{keys.PREFIX}notes:{chat}", codec.write_value(queued)
    is_crowd = len({feed.chat for feed in outgoing.marks}) > _MOST_CHATS
    for feed, priority in outgoing.marks.items():
        table = work.documents.get((Table.kind, feed.table))
        if isinstance(table, Table) and table.live and not is_crowd:
            yield "MARK", feed_name(feed), int(Priority.LIVE if priority == Priority.URGENT else priority)
        elif swept and not swept.pressing:
            yield "MARK", feed_name(feed), int(Priority.BACKGROUND)
        else:
            yield "CROWD" if is_crowd and feed.chat > 0 else "MARK", feed_name(feed), int(priority)
