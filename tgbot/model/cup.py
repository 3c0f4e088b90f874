"""A group's cup: who has entered, who met whom in each round, and what they scored."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import field

from tgbot.model.limits import DAY, LIVE_LOBBY_LIFE, LOBBY_LIFE
from tgbot.model.stored import Document, Stored
from tgbot.model.table import Terms, is_live

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 48
USUAL_ROUNDS, MOST_ROUNDS = 3, 7
CUPS_PER_PLAYER = 5  # at a time
LONGEST_NAME = 32
FOR_A_WIN = 12  # points; it divides evenly at tables of two to five
_CANCELLED_KEPT_FOR = 7 * DAY

CupStage: TypeAlias = Literal["signup", "playing", "finished", "cancelled"]


class Entrant(Stored):
    """It holds no name, so that the current one is shown."""

    user: int | None  # None for someone who asked to be forgotten
    joined: float
    is_out: bool = False  # of the rounds still to be dealt
    was_absent: bool = False  # they made no move in their last game


class Match(Stored):
    """One table of a round."""

    table: str
    entrants: list[int]  # their places in the cup's list, by seat
    points: list[int] | None = None  # by seat, once the game is over


class Round(Stored):
    matches: list[Match]
    ends: float
    counted_to: float  # outages up to this time have been added to `ends`
    is_out_of_time: bool = False

    @property
    def running(self) -> list[Match]:
        return [match for match in self.matches if match.points is None]


class Cup(Document):
    kind = "cup"

    id: str
    group: int  # its first id
    name: str
    terms: Terms
    round_length: int
    active: float  # when the sign-up last changed, or the last game ended
    length: int = USUAL_ROUNDS
    host: int | None = None
    stage: CupStage = "signup"
    entrants: list[Entrant] = field(default_factory=list)  # only added to, once a round is dealt
    rounds: list[Round] = field(default_factory=list)
    next_round_at: float | None = None
    invited: list[int] = field(default_factory=list)  # in private, until the sign-up ends

    @property
    def live(self) -> bool:
        return is_live(self.terms.clock)

    @property
    def is_open(self) -> bool:
        return self.stage in ("signup", "playing")

    @property
    def has_rounds_to_deal(self) -> bool:
        return self.is_open and len(self.rounds) < self.length

    @property
    def users(self) -> list[int]:
        return [each.user for each in self.entrants if each.user is not None]

    @property
    def staying(self) -> list[int]:
        """The users who have not dropped out."""
        return [each.user for each in self.entrants if each.user is not None and not each.is_out]

    @property
    def matches(self) -> list[Match]:
        return [match for each in self.rounds for match in each.matches]

    @property
    def running_tables(self) -> list[str]:
        return [match.table for latest in self.rounds[-1:] for match in latest.running]

    def entrant(self, user: int | None) -> Entrant | None:
        return next((each for each in self.entrants if user is not None and each.user == user), None)

    def due_at(self) -> float | None:
        if self.stage == "signup":
            return self.active + (LIVE_LOBBY_LIFE if self.live else LOBBY_LIFE)
        if self.stage != "playing":
            return None
        return self.next_round_at or self.rounds[-1].ends

    def expires_at(self) -> float | None:
        return self.active + _CANCELLED_KEPT_FOR if self.stage == "cancelled" else None


class CupList(Document):
    """The cups of a person, or of a group under its first id. The oldest come first."""

    kind = "cups"

    id: int
    unfinished: list[str] = field(default_factory=list)  # a person's keeps cancelled ones, for /forget
    finished: list[str] = field(default_factory=list)


class CupChanged(NamedTuple):
    cup: Cup
    is_news: bool = False  # it has opened, a round has begun, or it has ended


class EntrantsTold(NamedTuple):
    """That the cup has ended."""

    cup: Cup
    users: list[int]


class InvitationsChanged(NamedTuple):
    cup: Cup
    users: list[int]
    are_new: bool = False


class EntrantForgotten(NamedTuple):
    user: int
    cups: list[str]
