"""One-off messages, as they wait in the outbox. A table's own messages are never queued: see `Feed`."""

from typing import NamedTuple, TypeAlias

from tgbot.model.screen import Screen
from tgbot.model.stored import FrozenStored


class Feed(NamedTuple):
    """A chat that has to be caught up with a table, or with no table, with its notes."""

    chat: int
    table: str = ""
    seat: int | None = None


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
