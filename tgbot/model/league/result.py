"""What is kept of a finished game for good. Its table and its journal expire."""

from core.cards import Cards
from core.computer.levels import Level
from core.rules import Rules
from tgbot.model.stored import Document, Stored


class Finisher(Stored):
    """One seat. It holds no name, so that the current one is shown."""

    place: int  # equal for seats that tie
    user: int | None = None  # None for a computer, and for someone who asked to be forgotten
    computer: Level | None = None
    left: bool = False
    last: bool = False  # took the loser's title
    by_stand_in: bool = False
    points: int = 0
    gain: float = 0  # in the rating's `mu`
    cards: Cards = b""  # still held at the end
    biggest_pickup: int = 0
    biggest_burn: int = 0
    lucky_flip: int | None = None
    waited: int = 0
    substitutes: tuple[int | None, ...] = ()  # who took the seat over, in order; nothing counts for them

    @property
    def is_person(self) -> bool:
        return self.computer is None

    def beats(self, other: "Finisher") -> bool:
        return self.place < other.place and not self.by_stand_in


class Result(Document):
    kind = "result"

    id: str  # the table's
    league: int | None  # None for a table by invitation
    dealt: int
    ended: int
    rules: Rules
    moves: int
    seats: list[Finisher]  # in the table's order
    rules_name: str = ""  # of a group's set. A person's goes with the table, or at /forget.
    season: int = 0  # in which it counted; 0 also for results from before this was kept
    offset: int | None = None  # of its middle player's clock from UTC, in seconds
    void: bool = False

    @property
    def users(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def substitutes(self) -> list[int]:
        return [user for seat in self.seats for user in seat.substitutes if user is not None]

    @property
    def counts(self) -> bool:
        return not self.void and sum(seat.is_person for seat in self.seats) > 1

    def seat_of(self, user: int | None) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if user is not None and seat.user == user), None)
