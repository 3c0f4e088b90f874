"""Which messages a chat has, and how far it has been told of a table."""

from typing import Literal

from msgspec.structs import replace

from tgbot.model.stored import FrozenStored
from tgbot.store import codec


class Posted(FrozenStored, frozen=True):
    id: int
    sent: float = 0  # 0 if that is not known
    shown: int = 0  # a checksum of its screen
    picture: int = 0  # a checksum of its picture, if it has one
    bare: bool = False  # it has no buttons
    pinned: bool | None = None  # None until that has been tried


class Slot(FrozenStored, frozen=True):
    """The place in a chat of one message that is kept current."""

    current: Posted | None = None
    above: Posted | None = None  # one that came with it, such as the rules
    old: tuple[Posted, ...] = ()  # earlier copies, which have to go

    @property
    def messages(self) -> list[Posted]:
        return [each for each in (self.current, self.above, *self.old) if each]

    def retired(self) -> "Slot":
        return replace(self, current=None, old=(*self.old, *filter(None, [self.current])))

    def without_above(self) -> "Slot":
        return replace(self, above=None, old=(*self.old, *filter(None, [self.above])))


class Cursor(FrozenStored, frozen=True):
    slot: Slot = Slot()
    serial: int = 0  # the seat's or the lobby's, as far as it has been shown
    start: int = 0  # the message tells of the journal from here...
    end: int = 0  # ...to here
    opened: float = 0  # when the latest message was posted
    part: Literal["lobby", "log", "chart", "done"] = "lobby"
    chat: int = 0  # the group that has the messages
    # The rest is for private chats.
    asking: bool = False  # it is a prompt
    held: bool = False  # it changed in quiet hours, and the morning has to say so
    leads_on: bool = False  # it has a button to the player's next game
    taught: tuple[str, ...] = ()  # the terms that earlier messages have explained
    teaching: tuple[str, ...] = ()  # and this one
    plain_serial: int | None = None  # whose picture has failed
    above_serial: int | None = None  # that last had something sent above it


def read_cursor(table: str, raw: bytes | None) -> Cursor:
    return codec.read_cursor(table, raw, Cursor) if raw else Cursor()
