"""One-off messages, as they wait in the outbox. A table's own messages are never queued: see `Feed`."""

from typing import NamedTuple, TypeAlias

from msgspec import Struct

from tgbot.message import Screen


class Feed(NamedTuple):
    """A chat that has to be caught up with a table, or with no table, with its notes."""

    chat: int
    table: str = ""
    seat: int | None = None


class _Note(Struct, frozen=True, tag=True, kw_only=True):
    chat: int
    thread: int | None = None


class Reply(_Note, frozen=True):
    screen: Screen
    replaces: int | None = None  # a message to edit


class Picture(_Note, frozen=True):
    table: str
    seat: int | None


class RecordFile(_Note, frozen=True):
    table: str


class Morning(_Note, frozen=True):
    """The one ring at the end of quiet hours."""


class Menu(_Note, frozen=True):
    """The chat's command menu, in a language chosen for it or else in each reader's own."""

    language: str | None


Note: TypeAlias = Reply | Picture | RecordFile | Morning | Menu
