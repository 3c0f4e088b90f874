"""A seat at a table: who holds it, and the decision that it is asked for."""

from msgspec import field

from core.computer.levels import Level
from tgbot.model.league.tally import SeatFigures
from tgbot.model.limits import TIMEOUTS_TO_AUTOPILOT
from tgbot.model.player import Profile
from tgbot.model.stored import Attachments, FrozenStored, Stored


class Wait(Stored):
    """One decision that the table is waiting for."""

    asked: float
    counted_to: float  # `awake` and `elapsed` are the clock's readings at this time
    started: float | None = None  # when the prompt was delivered, or found undeliverable
    awake: float = 0
    elapsed: float = 0
    expires: float | None = None
    remind_at: float | None = None
    morning_at: float | None = None
    move_at: float | None = None  # when the bot moves for the seat unless it has been answered
    reminders: int = 0
    last_morning: float = 0
    nudged: bool = False
    brisk_at: float | None = None  # when Brisk or a plan moves for the seat, if its player is asleep by then
    plan_at: float | None = None  # when a plan has waited long enough
    rung: tuple[float, ...] = ()  # the latest rings after the prompt's own


class Plan(FrozenStored, frozen=True):
    """An order of ranks that goes on from turn to turn."""

    order: bytes = b""
    new: bytes = b""  # ranks drawn or picked up since the player last touched it
    chosen: int = 0  # how many at its head have been tapped since the seat's last move
    before: bytes = b""  # the order before those taps
    waits: bool = False  # while its player is awake, they are asked first


class TableSeat(Stored):
    user: int | None  # None for a computer, and for someone who asked to be forgotten
    profile: Profile
    computer: Level | None = None
    token: str = ""  # on the buttons of the seat's next decision, and of its plan for it
    wait: Wait | None = None
    plan: bytes = b""  # ranks, for the next turn only
    timeouts: int = 0  # in a row
    last_move: int = -1  # its place in the journal
    biggest_pickup: int = 0
    in_group: bool = True
    joined: float = 0
    last_own: int = -1  # how far the journal had come at their last own move or change of plan
    slept: bool = False  # the live game was paused because everyone was asleep
    mentioned: bool = False  # in the group, as someone whom the bot cannot message
    namesake: int = 0  # 2 or more if the player has other tables that go by the same name
    label: str = ""  # what the table's group calls its player
    figures: SeatFigures = field(default_factory=SeatFigures)
    lasting_plan: Plan | None = None
    plan_stopped: bool = False  # so one that is kept for all games does not start here again
    forced_taps: int = 0  # moves with no choice that a newcomer has made by hand
    autopilot_since: float | None = None
    watched_until: float = 0  # its player has the table in view in the app, at least until then
    seen: int = 0  # the journal's length when the app last showed it
    attachments: Attachments = field(default_factory=dict)

    @property
    def has_plan(self) -> bool:
        return bool(self.plan) or self.lasting_plan is not None

    @property
    def on_autopilot(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_AUTOPILOT
