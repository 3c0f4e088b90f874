"""The one Bot API call that takes a chat further."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from tgbot.model.messages.cursor import Cursor
from tgbot.model.screen import Screen
from tgbot.store import codec


class Upload(NamedTuple):
    name: str
    make: Callable[[], bytes]  # slow, so it runs in a thread
    instead: Screen | None = None  # what to send if the file cannot be, when the caption would not do


class NextCall(NamedTuple):
    """With no text, file or messages to change, it only moves the cursor."""

    screen: Screen
    after: Cursor = Cursor()  # once it has been delivered
    edit: int | None = None
    ring: bool = False
    more: bool = False
    upload: Upload | None = None  # the screen is then its caption
    optional: bool = False  # nothing is lost if Telegram will not have it
    if_gone: Cursor | None = None  # where to go on from if the message is gone, or cannot be changed
    if_no_picture: Cursor | None = None  # where to go on from if the upload fails
    captioned: bool = False  # the message to edit has a picture, which stays
    unbutton: bool = False  # the message to edit only loses its buttons
    delete: tuple[int, ...] = ()
    then_tidy: bool = False  # it catches the chat up, but leaves earlier messages to clear away

    @property
    def is_empty(self) -> bool:
        return not (self.screen.text or self.upload or self.unbutton or self.delete)

    @property
    def posts(self) -> bool:
        """Whether it makes a new message."""
        return not (self.edit or self.delete or self.is_empty)


def checksum(screen: Screen) -> int:
    return crc32(codec.body(screen)) or 1


def tidy_up(cursor: Cursor, screen: Screen) -> NextCall:
    return NextCall(
        screen, replace(cursor, superseded=None, superseded_end=0), cursor.superseded, optional=True
    )
