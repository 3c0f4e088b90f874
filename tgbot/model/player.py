"""A person's document, and the profile that each of their seats copies from it."""

from typing import Literal, TypeAlias

from msgspec import field

from tgbot.model.league.tally import Tally
from tgbot.model.stored import Attachments, Document, FrozenStored

Asking: TypeAlias = Literal["ask", "forced", "routine", "autopilot"]
Level: TypeAlias = Asking | Literal["plan"]  # how much is played for someone, as they choose it
LEVELS: tuple[Level, ...] = ("ask", "forced", "routine", "plan", "autopilot")
DEFAULT_QUIET = (23 * 60, 8 * 60)


class Away(FrozenStored, frozen=True):
    since: float
    until: float
    stand_in: bool  # otherwise the clocks stop


class Profile(FrozenStored, frozen=True):
    first: str = ""
    last: str = ""
    language: str = "en"
    reachable: bool = False  # the bot may write to them
    zone: str | None = None
    quiet: tuple[int, int] | None = DEFAULT_QUIET  # minutes after local midnight
    asking: Asking = "forced"
    away: Away | None = None
    turns: int = 0  # unused, but released profiles have it
    auto_snap: bool = True  # in a slow game, four of a kind is completed for them out of turn
    pictures: bool = False  # their turns come as pictures
    keeps_plan: bool = False  # Play for me is on in all their games
    plans_at_once: bool = False  # it plays at once, rather than waiting by day
    newcomer: bool = False  # until their first real game has ended

    @property
    def level(self) -> Level:
        return "plan" if self.keeps_plan and self.asking != "autopilot" else self.asking

    def away_at(self, now: float) -> Away | None:
        return self.away if self.away and now < self.away.until else None


class Grant(FrozenStored, frozen=True):
    """Leave, given in a group, to change its rules from the private chat."""

    chat: int
    table: str | None
    until: float
    thread: int | None = None


class Player(Document):
    kind = "player"

    id: int
    profile: Profile = Profile()
    chose_language: bool = False
    back_at: float | None = None  # when to see to the end of their absence
    coming_away: Away | None = None  # an absence that has not begun
    acted_at: float = 0  # when they last tapped or wrote, to the minute
    timed_out: bool = False  # somewhere, since they last tapped
    clock_stops: list[tuple[float, float]] = field(default_factory=list)  # recent uses of /away
    tables: list[str] = field(default_factory=list)
    past_tables: dict[str, float] = field(default_factory=dict)  # to when they ended; for /forget
    groups: list[int] = field(default_factory=list)  # where they have joined a table
    labels: dict[int, str] = field(default_factory=dict)  # what each group calls them, by its first id
    grant: Grant | None = None
    tally: Tally = field(default_factory=Tally)
    attachments: Attachments = field(default_factory=dict)

    def due_at(self) -> float | None:
        leaves_at = self.coming_away.since if self.coming_away else None
        return min(filter(None, [self.back_at, leaves_at]), default=None)
