"""One-off messages, as they wait in the outbox. A table's own messages are never queued."""

from functools import cache, reduce
from operator import or_
from typing import Any, TypeAlias

from tgbot.chat.screen import Screen
from tgbot.discovery import import_all
from tgbot.model.stored import FrozenStored
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store.outbox import Feed, Outgoing, Priority


class QueuedMessage(FrozenStored, frozen=True, tag=True, kw_only=True):
    """A new kind is a subclass in this package, and a function marked `delivers` in the delivery."""

    chat: int
    thread: int | None = None


class Reply(QueuedMessage, frozen=True):
    screen: Screen
    replaces: int | None = None  # a message to edit


class Picture(QueuedMessage, frozen=True):
    table: str
    seat: int | None


class RecordFile(QueuedMessage, frozen=True):
    table: str


class Morning(QueuedMessage, frozen=True):
    """The one ring at the end of quiet hours."""


class Reminder(QueuedMessage, frozen=True):
    """One ring for the reminders of several games."""


class MenuUpdate(QueuedMessage, frozen=True, tag="Menu"):
    """The chat's command menu, in a language chosen for it or else in each reader's own."""

    language: str | None


class LeaguePicture(QueuedMessage, frozen=True):
    reader: int | None = None  # who asked, and gets a row of their own


class Chart(QueuedMessage, frozen=True):
    table: str
    caption: Screen


class ReviewPicture(QueuedMessage, frozen=True):
    table: str
    seat: int
    move: int  # its place among the game's moves
    caption: Screen


class TagUpdate(QueuedMessage, frozen=True):
    """The group's member tags have to follow the title."""


LeagueMessage: TypeAlias = LeaguePicture | Chart | ReviewPicture | TagUpdate


@cache
def queued_kinds() -> Any:
    """Their union, for reading one."""
    import_all("tgbot.chat.state")
    return reduce(or_, sorted(QueuedMessage.__subclasses__(), key=lambda kind: kind.__name__))


def send(work: UnitOfWork, queued: QueuedMessage) -> None:
    """In a group, replies queue with the log rather than ahead of it."""
    outgoing = work.effect(Outgoing)
    outgoing.queued.append((queued.chat, queued))
    outgoing.marks[Feed(queued.chat)] = Priority.URGENT if queued.chat > 0 else Priority.LATER
