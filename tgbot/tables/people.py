"""The documents of a person and of a group."""

from msgspec import Struct, field

from core.presets import DEFAULT_PRESET, PRESETS
from core.rules import Rules
from tgbot.tables.limits import LIVE_CLOCK, SLOW_CLOCK
from tgbot.tables.profile import Profile
from tgbot.tables.table import Style
from tgbot.tables.tally import Standing, Tally


class Grant(Struct, frozen=True, array_like=True):
    """Leave, given in a group, to change its rules from the private chat."""

    chat: int
    table: str | None
    until: float


class Player(Struct, array_like=True):
    id: int
    profile: Profile = Profile()
    chose_language: bool = False
    asked_for_zone: bool = False
    typing_zone: bool = False  # plain text is an answer to that question
    timed_out: bool = False  # somewhere, since they last tapped
    clock_stops: list[tuple[float, float]] = field(default_factory=list)  # recent uses of /away
    tables: list[str] = field(default_factory=list)
    past_tables: dict[str, float] = field(default_factory=dict)  # to when they ended; for /forget
    groups: list[int] = field(default_factory=list)  # where they have joined a table
    grant: Grant | None = None
    tally: Tally = field(default_factory=Tally)


class Group(Struct, array_like=True):
    id: int
    style: Style = Style()
    rules: Rules = PRESETS[DEFAULT_PRESET]
    slow_clock: int | None = SLOW_CLOCK
    live_clock: int = LIVE_CLOCK
    host: int | None = None  # of the table dealt last
    tables: list[str] = field(default_factory=list)
    last_game: str | None = None
    games: int = 0
    standings: dict[int, Standing] = field(default_factory=dict)
    welcomed: float = 0
    former_id: int | None = None
    moved_to: int | None = None
