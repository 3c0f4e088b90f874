"""The unit of work of one command: private copies of the documents it reads, and all that it causes."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeAlias, TypeVar, cast

from msgspec.structs import replace

from core.computer.levels import Level
from core.view import View
from tgbot.model.group import Group
from tgbot.model.journal import Entry
from tgbot.model.limits import Span
from tgbot.model.messages.live_message import BOARD, board_name, live_feed
from tgbot.model.messages.outgoing import Feed, QueuedMessage
from tgbot.model.player import Player
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table

D = TypeVar("D", bound=Document)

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
        self.feeds: dict[Feed, bool] = {}  # to whether it is urgent
        self.messages: list[QueuedMessage] = []
        self.searches: list[SearchRequest] = []
        self.acting_seat: SeatAddress | None = None

    def get(self, kind: type[D], document_id: str | int) -> D | None:
        """Raises `Unreadable`."""
        return cast(D | None, self._one((kind.kind, document_id)))

    def get_many(self, kind: type[D], ids: Iterable[str | int]) -> list[D]:
        """Those that exist and can be read, so that one bad document stops nothing else."""
        return cast(list[D], self._readable([(kind.kind, each) for each in ids]))

    def table(self, table_id: str) -> Table | None:
        return self.get(Table, table_id)

    def tables(self, ids: Iterable[str]) -> list[Table]:
        return self.get_many(Table, ids)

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

    def add(self, document: Document) -> None:
        """Unless its key has been read, the commit stands only if that key is still free."""
        self.documents[document.key] = document

    def delete(self, document: Document) -> None:
        self.documents[document.key] = None

    def record(self, table: Table, entry: Entry) -> None:
        self.entries.setdefault(table.id, []).append(replace(entry, era=len(table.takeovers)))
        table.journal += 1

    def show_group(self, table: Table) -> None:
        if table.home.has_log:
            self.feeds[Feed(table.home.chat, table.id)] = False
            if table.style.pinned_board:
                self.feeds[live_feed(table.home.chat, BOARD, board_name(table.home.thread))] = False

    def show_seat(self, table: Table, index: int) -> None:
        seat = table.seats[index]
        if seat.user is not None:
            self.feeds[Feed(seat.user, table.id, index)] = seat.wait is not None

    def send(self, queued: QueuedMessage) -> None:
        self.messages.append(queued)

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


# A table's id and a seat. `Change.at_the_table` is whoever has just tapped there, and needs no ringing.
SeatAddress: TypeAlias = tuple[str, int]
