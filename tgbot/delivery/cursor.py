"""How far a chat has been caught up with a table, and the one call that takes it further."""

from collections.abc import Callable
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from tgbot.message import Screen
from tgbot.store import codec


class Cursor(Struct, frozen=True, omit_defaults=True):
    """Defaults are left out of storage, so they can never change."""

    chat: int = 0
    part: Literal["lobby", "log", "chart", "done"] = "lobby"  # of a group's messages
    page: int = 0
    message: int | None = None  # the one that is still being edited
    opened: float = 0  # when it was sent
    shown: int = 0  # a checksum of it
    start: int = 0  # it tells of the journal from here...
    end: int = 0  # ...to here
    asking: bool = False  # it is a prompt
    planning: bool = False  # it shows a plan
    superseded: int | None = None  # an older message that still has to lose its buttons
    superseded_end: int = 0

    def without_message(self) -> "Cursor":
        return replace(self, message=None, shown=0)


class Upload(NamedTuple):
    name: str
    make: Callable[[], bytes]  # slow, so it runs in a thread


class Step(NamedTuple):
    screen: Screen
    after: Cursor = Cursor()  # once it has been delivered
    edit: int | None = None
    ring: bool = False
    more: bool = False
    upload: Upload | None = None  # the screen is then its caption
    optional: bool = False  # nothing is lost if Telegram will not have it
    if_gone: Cursor | None = None  # where to go on from if the message to edit has been deleted


def checksum(screen: Screen) -> int:
    return crc32(codec.body(screen)) or 1


def tidy_up(cursor: Cursor, screen: Screen) -> Step:
    return Step(screen, replace(cursor, superseded=None, superseded_end=0), cursor.superseded, optional=True)
