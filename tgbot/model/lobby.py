"""What a table holds only until the deal."""

from typing import Literal

from tgbot.model.stored import FrozenStored


class Guest(FrozenStored, frozen=True):
    """Someone who follows the lobby in their private chat, seated or not."""

    user: int
    state: Literal["invited", "joined", "declined", "left", "removed"] = "invited"
    name: tuple[str, str] | None = None  # of a player whom a rematch waits for
    send_at: float | None = None  # when they are due a new message


class Lobby(FrozenStored, frozen=True):
    secret: str = ""  # in the link of a table by invitation
    posted: float = 0  # when it was last brought down
    guests: tuple[Guest, ...] = ()
    deal_with: int | None = None  # it deals itself with this many players...
    deal_at: float | None = None  # ...or at this time
    asked_to_deal: bool = False
    mentioned: tuple[int, ...] = ()  # those who have been told in the group to press Start
    rule_sets: tuple[tuple[str, str], ...] = ()  # the id and name of each, while the Rules submenu is open

    def guest(self, user: int | None) -> Guest | None:
        return next((guest for guest in self.guests if guest.user == user), None)
