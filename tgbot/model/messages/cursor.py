"""How far a chat has been caught up with a table."""

from typing import Literal

from msgspec.structs import replace

from tgbot.model.stored import FrozenStored


class Leftover(FrozenStored, frozen=True):
    """An earlier message in a private chat, which is to be deleted."""

    message: int
    sent: float = 0  # 0 if that is not known
    bare: bool = False  # it has no buttons
    picture: bool = False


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
    planning: bool = False  # only in cursors of format 1
    superseded: int | None = None  # an older message that still has to lose its buttons
    superseded_end: int = 0
    # The rest is for private chats.
    bare: bool = False  # the message has no buttons
    picture: int = 0  # a checksum of what its picture shows, if it has one
    plain_page: int | None = None  # a page whose picture has failed
    leads_on: bool = False  # it has a button to the player's next game
    offers_pictures: bool = False
    held: bool = False  # it changed in quiet hours, and the morning has to say so
    aside: Leftover | None = None  # the rules or the table, sent just above it
    aside_page: int | None = None  # the page that last had something sent above it
    leftovers: tuple[Leftover, ...] = ()

    @property
    def messages(self) -> list[int]:
        """All that are still in the chat."""
        others = [each.message for each in (self.aside, *self.leftovers) if each]
        return [message for message in (self.message, self.superseded, *others) if message]

    def without_message(self) -> "Cursor":
        return replace(self, message=None, shown=0)

    def abandoned(self) -> "Cursor":
        """Go on in a new message, and leave this one to be tidied away."""
        return replace(self.without_message(), superseded=self.message, superseded_end=self.end)

    def with_sent(self, message: int) -> "Cursor":
        """Give a new message's id to the place that is waiting for one."""
        if self.aside and not self.aside.message:
            return replace(self, aside=replace(self.aside, message=message))
        # Only a new message that was given a checksum goes on being edited.
        return replace(self, message=message) if self.shown and self.message is None else self
