"""A group's document."""

from typing import Literal, TypeAlias, get_args

from msgspec import field

from core.presets import DEFAULT_PRESET, PRESETS
from core.rules import Rules
from tgbot.model.league.tally import Standing
from tgbot.model.limits import LIVE_CLOCK, SLOW_CLOCK
from tgbot.model.stored import Attachments, Document, FrozenStored

GameName: TypeAlias = Literal["shithead", "palace", "shed", "karma"]
GAME_NAMES: tuple[GameName, ...] = get_args(GameName)


class Style(FrozenStored, frozen=True):
    """How a group likes its games shown. Each of its tables holds a copy."""

    title: str = ""
    language: str = "en"
    game: GameName = "shithead"
    quiet_log: bool = False
    pinned_board: bool = False  # the bot may pin, so the board is kept current
    table_talk: bool = True


class Group(Document):
    kind = "group"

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
    former_id: int | None = None
    moved_to: int | None = None
    brisk: bool = False  # as the table dealt last
    zone: str | None = None  # the middle one of those who played last
    has_labels: bool = False  # those who played before there were labels have been given theirs
    attachments: Attachments = field(default_factory=dict)

    @property
    def first_id(self) -> int:
        """What its other documents are stored under, since an upgrade to a supergroup does not change it."""
        return self.former_id or self.id

    @property
    def ids(self) -> tuple[int, ...]:
        """The first comes first."""
        return (self.former_id, self.id) if self.former_id else (self.id,)
