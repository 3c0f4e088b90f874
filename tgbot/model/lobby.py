"""What a table holds only until the deal."""

from typing import Literal, TypeAlias

from tgbot.model.stored import Document, FrozenStored

GuestState: TypeAlias = Literal["invited", "joined", "declined", "left", "removed"]
# Why someone was last sent the lobby: they asked, were invited, a friend arrived, or the deal is near.
Occasion: TypeAlias = Literal["request", "invitation", "arrival", "deal", "roll_call"]


class Guest(FrozenStored, frozen=True):
    """Someone who follows the lobby in their private chat, seated or not."""

    user: int
    state: GuestState = "invited"
    occasion: Occasion = "invitation"
    awaited_as: tuple[str, str] | None = None  # the first and last name of a player whom a rematch waits for


class Lobby(FrozenStored, frozen=True):
    secret: str = ""  # in the link of a table by invitation
    guests: tuple[Guest, ...] = ()
    deal_with: int | None = None  # it deals itself with this many players...
    deal_at: float | None = None  # ...or at this time
    asked_to_deal: bool = False
    # A live game at a set time calls its players just before, and is dealt to those who are there.
    roll_call: Literal["", "to_come", "made"] = ""
    not_invited: tuple[Guest, ...] = ()  # players of the game before, whom a rematch could not ask
    host_called: float = 0  # when the host was last told that a friend has come by the link

    def guest(self, user: int | None) -> Guest | None:
        return next((guest for guest in self.guests if guest.user == user), None)

    @property
    def awaited(self) -> list[Guest]:
        return [guest for guest in self.guests if guest.awaited_as]

    @property
    def undecided(self) -> list[Guest]:
        """Those who have not answered their invitation, while it is too soon to go on without them."""
        return [] if self.asked_to_deal else [guest for guest in self.guests if guest.state == "invited"]

    @property
    def holds_seats(self) -> bool:
        """Whether a deal now would leave out players of the game before."""
        return any(guest.awaited_as for guest in self.undecided)


class LobbyTimer(Document):
    """When a lobby next deals itself, or asks its players to."""

    kind = "lobby_timer"

    id: str  # the table's
    at: float

    def due_at(self) -> float:
        return self.at
