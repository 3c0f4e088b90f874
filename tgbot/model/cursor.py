"""How far a chat has been caught up with a table."""

from typing import Literal

from msgspec.structs import replace

from tgbot.model.stored import FrozenStored


class Cursor(FrozenStored, frozen=True):
    chat: int = 0
    part: Literal["lobby", "log", "chart", "done"] = "lobby"  # of a group's messages
    page: int = 0  # the `message_serial` of the seat or the lobby that `message` was sent for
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

    def abandoned(self) -> "Cursor":
        """Go on in a new message, and leave this one to be tidied away."""
        return replace(self.without_message(), superseded=self.message, superseded_end=self.end)
