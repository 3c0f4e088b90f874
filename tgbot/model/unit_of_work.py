"""The unit of work of one command: private copies of the documents it reads, and all that it causes."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from msgspec.structs import replace

from core.computer.levels import Level
from core.view import View
from tgbot.discovery import import_all
from tgbot.model.group import Group
from tgbot.model.journal import Entry
from tgbot.model.limits import Span
from tgbot.model.player import Player
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table

D = TypeVar("D", bound=Document)
E = TypeVar("E")

TOKEN_LENGTH = 6
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


class Unreadable(Exception):
    """A stored document that is damaged, or from a newer release. It is left as it is."""

    def __init__(self, name: str, newer: bool = False) -> None:
        super().__init__(f"{name} is {'from a newer release' if newer else 'damaged'}")
        self.name, self.newer = name, newer


class DocumentSource(Protocol):
    def read(self, keys: Sequence[Key], /) -> Sequence[Document | Unreadable | None]:
        """Fresh copies, which the caller may change."""

    def outages(self) -> Sequence[Span]:
        """When the bot could not take moves, oldest first."""

    def entries(self, table: str, length: int, /) -> Sequence[Entry]:
        """The start of a table's stored journal."""


class SearchRequest(NamedTuple):
    """A decision for a computer player that is too slow to make inside a command."""

    table: str
    token: str
    level: Level
    view: View
    journal: int  # its length at that moment


class UnitOfWork:
    def __init__(self, source: DocumentSource, now: float, random: Random, tokens: Random) -> None:
        self.source, self.now, self.random, self._tokens = source, now, random, tokens
        self.discard()

    def discard(self) -> None:
        """Forget all that the command has done so far."""
        self.documents: dict[Key, Document | None] = {}
        self.entries: dict[str, list[Entry]] = {}
        self.cuts: dict[str, int] = {}  # the length to which a table's journal is shortened, before `entries`
        self.events: list[object] = []
        self._effects: dict[type, object] = {}
        self.searches: list[SearchRequest] = []
        self.acting_seat: tuple[str, int] | None = None  # of whoever has just tapped, and needs no ringing

    def get(self, kind: type[D], document_id: str | int) -> D | None:
        """Raises `Unreadable`."""
        return cast(D | None, self._one((kind.kind, document_id)))

    def get_or_add(self, blank: D) -> D:
        """Raises `Unreadable`."""
        if (found := self.get(type(blank), blank.id)) is None:
            self.add(found := blank)
        return found

    def get_many(self, kind: type[D], ids: Iterable[str | int]) -> list[D]:
        """Those that exist and can be read, so that one bad document stops nothing else."""
        return cast(list[D], self._readable([(kind.kind, each) for each in ids]))

    def table(self, table_id: str) -> Table | None:
        return self.get(Table, table_id)

    def tables(self, ids: Iterable[str]) -> list[Table]:
        return self.get_many(Table, ids)

    def seats_of(self, player: Player) -> list[tuple[Table, int]]:
        """At open tables."""
        seats = ((table, table.seat_of(player.id)) for table in self.tables(player.tables))
        return [(table, index) for table, index in seats if index is not None and table.is_open]

    def player(self, user: int) -> Player | None:
        return self.get(Player, user)

    def players(self, users: Iterable[int]) -> list[Player]:
        return self.get_many(Player, users)

    def group(self, chat: int) -> Group | None:
        group = self.get(Group, chat)
        return self.group(group.moved_to) if group and group.moved_to else group

    def groups(self, chats: Iterable[int]) -> list[Group]:
        groups = self.get_many(Group, chats)
        moved = [group.moved_to for group in groups if group.moved_to]
        return [group for group in groups if not group.moved_to] + (self.groups(moved) if moved else [])

    def group_of(self, table: Table) -> Group | None:
        return self.group(table.home.chat) if table.home.has_log else None

    def add(self, document: Document) -> None:
        """Unless its key has been read, the commit stands only if that key is still free."""
        self.documents[document.key] = document

    def delete(self, document: Document) -> None:
        self.documents[document.key] = None

    def record(self, table: Table, entry: Entry) -> None:
        self.entries.setdefault(table.id, []).append(replace(entry, era=len(table.takeovers)))
        table.journal += 1

    def journal(self, table: Table) -> list[Entry]:
        """The whole of it, which an ordinary move must not need."""
        added = self.entries.get(table.id, [])
        return [*self.source.entries(table.id, table.journal - len(added)), *added]

    def cut_journal(self, table: Table, length: int) -> None:
        """Keep only this many of its stored entries."""
        added = self.entries.pop(table.id, ())
        assert 0 < length <= table.journal - len(added)
        table.journal = self.cuts[table.id] = length

    def tell(self, event: object) -> None:
        """Say what has happened. Its listeners have run when this returns."""
        self.events.append(event)
        for listener in _listeners().get(type(event), ()):
            listener(self, event)

    def effect(self, kind: type[E]) -> E:
        """What listeners gather for the commit besides documents, such as the outbox's marks."""
        if kind not in self._effects:
            self._effects[kind] = kind()
        return cast(E, self._effects[kind])

    def token(self, length: int = TOKEN_LENGTH) -> str:
        bits = self._tokens.getrandbits(5 * length)
        return "".join([_ALPHABET[bits >> 5 * place & 31] for place in range(length)])

    def _one(self, key: Key) -> Document | None:
        if key not in self.documents:
            (found,) = self.source.read([key])
            if isinstance(found, Unreadable):
                raise found
            self.documents[key] = found
        return self.documents[key]

    def _readable(self, keys: list[Key]) -> list[Document]:
        if unread := [key for key in keys if key not in self.documents]:
            for key, found in zip(unread, self.source.read(unread), strict=True):
                if not isinstance(found, Unreadable):
                    self.documents[key] = found
        return [document for key in keys if (document := self.documents.get(key))]


Listener: TypeAlias = Callable[[UnitOfWork, E], None]
_LISTENERS: dict[type, list[Listener[Any]]] = {}


def on(kind: type[E]) -> Callable[[Listener[E]], Listener[E]]:
    """Marks a listener. It may not count on running before or after another."""

    def register(listener: Listener[E]) -> Listener[E]:
        _LISTENERS.setdefault(kind, []).append(listener)
        return listener

    return register


@cache
def _listeners() -> dict[type, list[Listener[Any]]]:
    import_all("tgbot.actions")  # a front end's come with its own modules
    return _LISTENERS
