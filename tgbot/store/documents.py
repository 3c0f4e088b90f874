"""Reading documents and journals, and the one atomic write that a command ends in."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

from redis.asyncio import Redis

from tgbot.actions.timing.deadlines import next_deadline
from tgbot.model.journal import Entry
from tgbot.model.limits import MINUTE, Span
from tgbot.model.outgoing import Feed
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.store import codec, keys
from tgbot.store.outbox import feed_name
from tgbot.store.scripts import Argument, Script

Outcome: TypeAlias = Literal["committed", "conflict", "repeated"]
_Command: TypeAlias = tuple[Argument, ...]


class NotLoaded(Exception):
    """A command has asked for more than was fetched. With no keys, it is the outages."""

    def __init__(self, wanted: Sequence[Key] = ()) -> None:
        self.wanted = wanted


class Snapshot:
    """What has been fetched for one command: a `Shelf` that never waits."""

    def __init__(self) -> None:
        self.raw: dict[Key, bytes | None] = {}
        self.known_outages: list[Span] | None = None
        self.unreadable: dict[Key, Unreadable] = {}

    def read(self, wanted: Sequence[Key], /) -> list[Document | Unreadable | None]:
        if missing := [key for key in wanted if key not in self.raw]:
            raise NotLoaded(missing)
        return [self._decode(key) for key in wanted]

    def outages(self) -> Sequence[Span]:
        if self.known_outages is None:
            raise NotLoaded
        return self.known_outages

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

    async def fetch(self, snapshot: Snapshot, wanted: Sequence[Key]) -> None:
        found = await self._redis.mget([keys.document(key) for key in wanted])
        snapshot.raw.update(zip(wanted, found, strict=True))

    async def outages(self) -> list[Span]:
        spans = (line.split() for line in await self._redis.lrange(keys.OUTAGES, 0, -1))
        return [(float(begins), float(ends)) for begins, ends in spans]

    async def journal(self, table: str, start: int, end: int) -> list[Entry]:
        found = await self._redis.lrange(keys.journal(table), start, end - 1) if start < end else []
        if len(found) != end - start:
            raise Unreadable(f"the journal of table {table}")
        return [codec.read_entry(table, raw) for raw in found]

    async def commit(self, snapshot: Snapshot, work: UnitOfWork, entry: str = "", swept: str = "") -> Outcome:
        """Store the change, if every document that it read still stands and its inbox entry is still there.

        `swept` is a table whose deadline has been leased, and has to be put back even if nothing changed.
        """
        header = codec.new_header()
        commands = [*_appends(work), *_writes(snapshot, work, header, swept), *_marks(work)]
        if not commands and not entry:
            return "committed"
        arguments: list[Argument] = [entry, header, len(work.documents)]
        for key in work.documents:
            arguments += keys.document(key), (snapshot.raw.get(key) or b"")[: codec.HEADER]
        for command in commands:
            arguments += len(command), *command
        outcome: Outcome = (await self._commit(work.now, *arguments)).decode()
        return outcome


def _appends(work: UnitOfWork) -> Iterable[_Command]:
    for table, entries in work.entries.items():
        yield "RPUSH", keys.journal(table), *map(codec.write_entry, entries)


def _writes(snapshot: Snapshot, work: UnitOfWork, header: bytes, swept: str) -> Iterable[_Command]:
    for key, document in work.documents.items():
        name, raw = keys.document(key), snapshot.raw.get(key)
        if document is None:
            if raw is not None:
                yield "DEL", name
            if key[0] == "table" and (raw is not None or key[1] == swept):
                yield "DEL", *keys.companions(key)
                yield "ZREM", keys.DEADLINES, key[1]
            continue
        body = codec.document_body(document)
        changed = raw is None or raw[codec.HEADER :] != body
        if changed:
            yield "SET", name, header + body
        if isinstance(document, Table) and (changed or document.id == swept):
            yield from _schedule(document, work.now, changed)
        if changed and (expires := document.expires_at()) is not None:
            for each in (name, *keys.companions(key)):
                yield "EXPIRE", each, max(1, round(expires - work.now))


def _schedule(table: Table, now: float, changed: bool) -> Iterable[_Command]:
    deadline = next_deadline(table, now)
    if deadline is not None:
        # A deadline that passes and changes nothing must not be swept in a tight loop.
        yield "ZADD", keys.DEADLINES, deadline if changed or deadline > now else now + MINUTE, table.id
        return
    yield "ZREM", keys.DEADLINES, table.id


def _marks(work: UnitOfWork) -> Iterable[_Command]:
    for queued in work.messages:
        yield "NOTE", f"{keys.PREFIX}notes:{queued.chat}", codec.write_value(queued)
    # In a group, replies queue with the log rather than ahead of it.
    messages = {Feed(queued.chat): queued.chat > 0 for queued in work.messages}
    for feed, urgent in (messages | work.feeds).items():
        yield "MARK", feed_name(feed), int(urgent)
