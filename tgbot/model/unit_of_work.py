"""The workspace of one command: private copies of the documents it reads, and all that it causes."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple, Protocol, TypeAlias, cast

from core.computer.levels import Level
from core.view import View
from tgbot.model.group import Group
from tgbot.model.journal import Entry
from tgbot.model.limits import Span
from tgbot.model.outgoing import Feed, QueuedMessage
from tgbot.model.player import Player
from tgbot.model.table import Table

Document: TypeAlias = Table | Group | Player
Key: TypeAlias = tuple[Literal["table", "group", "player"], str | int]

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
    def __init__(self, source: DocumentSource, now: float, random: Random) -> None:
        self.source, self.now, self.random = source, now, random
        self.discard()

    def discard(self) -> None:
        """Forget all that the command has done so far."""
        self.documents: dict[Key, Document | None] = {}
        self.entries: dict[str, list[Entry]] = {}
        self.feeds: dict[Feed, bool] = {}  # to whether it is urgent
        self.messages: list[QueuedMessage] = []
        self.searches: list[SearchRequest] = []
        self.acting_seat: SeatAddress | None = None

    def table(self, table_id: str) -> Table | None:
        return cast(Table | None, self._one(("table", table_id)))

    def tables(self, ids: Iterable[str]) -> list[Table]:
        """Those that exist and can be read, so that one bad document stops nothing else."""
        return cast(list[Table], self._readable([("table", table_id) for table_id in ids]))

    def player(self, user: int) -> Player | None:
        return cast(Player | None, self._one(("player", user)))

    def players(self, users: Iterable[int]) -> list[Player]:
        return cast(list[Player], self._readable([("player", user) for user in users]))

    def group(self, chat: int) -> Group | None:
        group = cast(Group | None, self._one(("group", chat)))
        return self.group(group.moved_to) if group and group.moved_to else group

    def groups(self, chats: Iterable[int]) -> list[Group]:
        groups = cast(list[Group], self._readable([("group", chat) for chat in chats]))
        moved = [group.moved_to for group in groups if group.moved_to]
        return [group for group in groups if not group.moved_to] + (self.groups(moved) if moved else [])

    def add(self, document: Document) -> None:
        """Unless its key has been read, the commit stands only if that key is still free."""
        self.documents[key_of(document)] = document

    def delete(self, document: Document) -> None:
        self.documents[key_of(document)] = None

    def record(self, table: Table, entry: Entry) -> None:
        self.entries.setdefault(table.id, []).append(entry)
        table.journal += 1

    def show_group(self, table: Table) -> None:
        if not table.solo:
            self.feeds[Feed(table.chat, table.id)] = False

    def show_seat(self, table: Table, index: int) -> None:
        seat = table.seats[index]
        if seat.user is not None:
            self.feeds[Feed(seat.user, table.id, index)] = seat.wait is not None

    def send(self, queued: QueuedMessage) -> None:
        self.messages.append(queued)

    def token(self, length: int = TOKEN_LENGTH) -> str:
        bits = self.random.getrandbits(5 * length)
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


def key_of(document: Document) -> Key:
    kind = "table" if isinstance(document, Table) else "group" if isinstance(document, Group) else "player"
    return cast(Key, (kind, document.id))
