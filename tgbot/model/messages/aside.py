"""What a player has asked to look at, besides the game itself."""

from typing import Literal, TypeAlias

from tgbot.model.stored import FrozenStored

# The menu and its question take the place of the game's buttons. The rules and the table are messages above
# the game. With "next", the player has gone on to another game.
AsideKind: TypeAlias = Literal["menu", "leave", "rules", "table", "next"]


class Aside(FrozenStored, frozen=True):
    """It lapses with the seat's next message or move, so nothing has to clear it."""

    kind: AsideKind
    message_serial: int
    token: str
