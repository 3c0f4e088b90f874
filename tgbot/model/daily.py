"""The daily deal: its cards, each person's attempts and scores, and the groups that rank them."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from msgspec import field

from core.daily import Outcome
from tgbot.model.group import Group
from tgbot.model.limits import DAILY_KEPT_FOR, DAY
from tgbot.model.stored import Document, FrozenStored

ONE_DAY = timedelta(1)
HARD = 0  # in place of a user: the computer's own attempt


def closes_at(day: date) -> float:
    """Twelve hours after the date has ended in the last time zone."""
    return datetime.combine(day, time(), UTC).timestamp() + 2 * DAY


def moves_expire_at(day: date) -> float:
    return datetime.combine(day, time(), UTC).timestamp() + DAILY_KEPT_FOR


class DailySecret(Document):
    """Every date's cards follow from it, so a restore brings the same ones back."""

    kind = "daily_secret"

    id: str
    secret: str


class Deal(Document):
    kind = "daily_deal"

    id: str  # the date
    seed: str = ""  # once it has been chosen
    par: Outcome | None = None  # how `hard` did
    moves: list[str] = field(default_factory=list)  # of its game, as in a record
    waiting: list[int] = field(default_factory=list)  # who, for the seed or else for the par
    ask_at: float | None = None  # for whichever is missing

    @property
    def day(self) -> date:
        return date.fromisoformat(self.id)

    def due_at(self) -> float | None:
        return self.ask_at

    def expires_at(self) -> float:
        return moves_expire_at(self.day)


class Attempt(Document):
    kind = "daily_attempt"

    id: str  # see `attempt_id`
    table: str
    is_finished: bool = False

    @property
    def day(self) -> date:
        return date.fromisoformat(self.id.partition(":")[0])

    def due_at(self) -> float | None:
        return None if self.is_finished else closes_at(self.day)

    def expires_at(self) -> float:
        return moves_expire_at(self.day)


def attempt_id(day: date, user: int) -> str:
    return f"{day}:{user}"


class SpentAttempt(Document):
    """All that /forget leaves of an attempt, so that it cannot be made again with the cards known."""

    kind = "daily_spent"

    id: str  # a keyed hash of the date and the user
    until: float

    def expires_at(self) -> float:
        return self.until


class DayScore(FrozenStored, frozen=True):
    turns: int
    cards: int = 0  # left at the end
    gave_up: bool = False
    streak: int = 0  # days in a row that were played to the end, up to this one

    @property
    def order(self) -> tuple[int, ...]:
        """Lower is better."""
        return (1,) if self.gave_up else (0, *Outcome(self.turns, self.cards).order)


class DailyPlayer(Document):
    kind = "daily_player"

    id: int
    scores: dict[date, DayScore] = field(default_factory=dict)  # enough for a month's table
    asked_at: float | None = None  # for reminders, which come at that time of day
    remind_at: float | None = None
    reminded: date | None = None

    def due_at(self) -> float | None:
        return self.remind_at


class DailyGroup(Document):
    """It is kept while switched off too, so that the first message has the month so far."""

    kind = "daily_group"

    id: int  # the group's first
    members: list[int] = field(default_factory=list)  # who have played, the latest last
    is_on: bool | None = None  # None until somebody has said
    host: int | None = None  # who switched it last
    thread: int | None = None
    zone: str | None = None  # whose morning brings the day's message, until the group has its own
    active: date | None = None  # the latest date that was played, or asked for
    posted: list[date] = field(default_factory=list)  # the open dates that have a message
    post_at: float | None = None

    def due_at(self) -> float | None:
        return self.post_at


class DealWanted(NamedTuple):
    """Its cards are to be chosen by the key or, if it has a seed, played by `hard`."""

    day: date
    key: str
    seed: str


class DealChosen(NamedTuple):
    deal: Deal
    users: list[int]  # who were waiting


class ParKnown(NamedTuple):
    day: date
    users: list[int]  # likewise


class AttemptBegun(NamedTuple):
    user: int


class AttemptFinished(NamedTuple):
    user: int
    day: date


class DailyReminderChanged(NamedTuple):
    user: int
    is_due: bool


class DailyRankingChanged(NamedTuple):
    """For every date that is still open."""

    group: Group


class DailyRankingDue(NamedTuple):
    group: Group
    day: date
    thread: int | None
    was_asked_for: bool
