"""One-off messages, as they wait in the outbox. A table's own messages are never queued."""

from typing import TypeAlias

from tgbot.chat.screen import Screen
from tgbot.model.stored import FrozenStored
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store.outbox import Feed, Outgoing, Priority


class _Queued(FrozenStored, frozen=True, tag=True, kw_only=True):
    chat: int
    thread: int | None = None


class Reply(_Queued, frozen=True):
    screen: Screen
    replaces: int | None = None  # a message to edit


class Picture(_Queued, frozen=True):
    table: str
    seat: int | None


class RecordFile(_Queued, frozen=True):
    table: str


class Morning(_Queued, frozen=True):
    """The one ring at the end of quiet hours."""


class Reminder(_Queued, frozen=True):
    """One ring for the reminders of several games."""


class MenuUpdate(_Queued, frozen=True, tag="Menu"):
    """The chat's command menu, in a language chosen for it or else in each reader's own."""

    language: str | None


class LeaguePicture(_Queued, frozen=True):
    reader: int | None = None  # who asked, and gets a row of their own


class Chart(_Queued, frozen=True):
    table: str
    caption: Screen


class ReviewPicture(_Queued, frozen=True):
    table: str
    seat: int
    move: int  # its place among the game's moves
    caption: Screen


class TagUpdate(_Queued, frozen=True):
    """The group's member tags have to follow the title."""


LeagueMessage: TypeAlias = LeaguePicture | Chart | ReviewPicture | TagUpdate
QueuedMessage: TypeAlias = Reply | Picture | RecordFile | Morning | Reminder | MenuUpdate | LeagueMessage


def send(work: UnitOfWork, queued: QueuedMessage) -> None:
    """In a group, replies queue with the log rather than ahead of it."""
    outgoing = work.effect(Outgoing)
    outgoing.queued.append((queued.chat, queued))
    outgoing.marks[Feed(queued.chat)] = Priority.URGENT if queued.chat > 0 else Priority.LATER
