"""The table's document: its seats, who is being waited for, and the game."""

from typing import Literal, TypeAlias

from msgspec import field

from core.position import Position
from core.rules import Rules
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.limits import (
    ABANDONED_AFTER,
    CLOSING_NOTICE,
    DAILY_KEPT_FOR,
    DAY,
    KEPT_FOR,
    LIVE_BELOW,
    LIVE_LOBBY_LIFE,
    LOBBY_LIFE,
    MINUTE,
)
from tgbot.model.lobby import Lobby
from tgbot.model.player import Away, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.stored import Attachments, Document, FrozenStored
from tgbot.model.takeover import SeatRequest, Takeover
from tgbot.model.talk import Highlight, Remark

Stage: TypeAlias = Literal["lobby", "playing", "finished", "closed"]


def is_live(clock: int | None) -> bool:
    return clock is not None and clock < LIVE_BELOW


class Terms(FrozenStored, frozen=True):
    """What is played, and how fast. A split table and a rematch copy them whole."""

    rules: Rules
    clock: int | None
    rule_set: str = ""  # the id of the named set that `rules` came from
    rules_name: str = ""  # that set's name
    brisk: bool = False  # routine moves are made for whoever is asleep
    short: bool = False  # dealt with no stock, whatever `rules` says

    @property
    def rules_to_deal(self) -> Rules:
        return self.rules.with_option("stock", "none") if self.short else self.rules


class Table(Document):
    kind = "table"

    id: str
    home: Home
    number: int  # its short name in the group
    style: Style
    terms: Terms
    active: float  # when something last happened
    host: int | None = None
    stage: Stage = "lobby"
    seats: list[TableSeat] = field(default_factory=list)
    rematch_of: str | None = None
    dealt_with: tuple[str, ...] = ()  # the other tables of a lobby that was split
    has_company: bool = False  # the group has had another table at the same time
    start: Position | None = None
    position: Position | None = None
    dealt: float | None = None
    journal: int = 0  # its length
    resume_at: float | None = None  # a chain of automatic moves is to go on
    paused: bool = False
    found_deserted: float = 0  # when it was last seen that the pause has to go on
    warned: bool = False  # of closing
    lobby: Lobby = Lobby()
    rematch: str | None = None  # the table that Rematch led to last
    cancelled_by: tuple[int, str] | None = None  # an admin with no seat: their id and first name
    takeovers: tuple[Takeover, ...] = ()  # oldest first
    seat_requests: tuple[SeatRequest, ...] = ()
    remarks: tuple[Remark, ...] = ()  # the latest
    highlight: Highlight | None = None
    attachments: Attachments = field(default_factory=dict)

    @property
    def game(self) -> Position:
        assert self.position is not None
        return self.position

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def clock(self) -> int | None:
        return self.terms.clock

    @property
    def is_open(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def live(self) -> bool:
        return is_live(self.clock)

    @property
    def closing_step(self) -> float | None:
        """When a table at which nothing happens is warned, or closed."""
        if self.stage == "lobby":
            return max(self.active, self.lobby.deal_at or 0) + (LIVE_LOBBY_LIFE if self.live else LOBBY_LIFE)
        if self.paused or self.clock is None:
            return self.active + ABANDONED_AFTER - (0 if self.warned else CLOSING_NOTICE)
        return None

    def due_at(self) -> float | None:
        watches = [seat.watched_until for seat in self.seats if seat.watched_until]
        if not self.is_open:
            return min(watches, default=None)
        times = [self.resume_at, self.closing_step, *watches]
        for seat in self.seats:
            if wait := seat.wait:
                # To see again that a prompt which has not been delivered is on its way.
                times.append(wait.counted_to + MINUTE if wait.started is None else None)
                times += [
                    wait.move_at,
                    wait.brisk_at,
                    wait.plan_at,
                    wait.expires,
                    wait.remind_at,
                    wait.morning_at,
                ]
            if self.paused and (away := seat.profile.away_at(self.found_deserted)):
                times.append(away.until)
        return min((time for time in times if time is not None), default=self.active + ABANDONED_AFTER)

    def expires_at(self) -> float | None:
        if self.is_open:
            return None
        is_of_no_use = self.stage == "closed" and (self.home.is_solo or self.position is None)
        return self.active + (DAY if is_of_no_use else DAILY_KEPT_FOR if self.home.is_daily else KEPT_FOR)

    @property
    def users(self) -> list[int]:
        return [seat.user for seat in self.seats if seat.user is not None]

    @property
    def former_users(self) -> list[int]:
        return [each.user for each in self.takeovers if each.user is not None]

    def seat_of(self, user: int | None) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if user is not None and seat.user == user), None)

    def times_taken(self, index: int) -> int:
        return sum(each.seat == index for each in self.takeovers)

    def has_player(self, user: int | None) -> bool:
        """Whether this person is in the lobby, or still holds cards."""
        seat = self.seat_of(user)
        return seat is not None and self.is_open and (self.stage == "lobby" or seat in self.game.still_in)

    def away(self, profile: Profile, now: float) -> Away | None:
        """Whoever sits down to a live or a practice game is here for it."""
        away = profile.away_at(now)
        if away and self.home.cup:  # a round cannot wait for a holiday
            away = Away(away.since, away.until, stand_in=True)
        return away if away and self.home.has_clock and not self.live else None

    def is_absent(self, seat: TableSeat, now: float) -> bool:
        away = self.away(seat.profile, now)
        return seat.on_autopilot or bool(away and away.stand_in)
