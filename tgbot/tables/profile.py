"""What a table needs to know about a person. Each seat holds a copy, so that a move reads one document."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Asking: TypeAlias = Literal["ask", "forced", "routine", "autopilot"]
ASKING: tuple[Asking, ...] = get_args(Asking)
DEFAULT_QUIET = (23 * 60, 8 * 60)


class Away(Struct, frozen=True, array_like=True):
    since: float
    until: float
    stand_in: bool  # otherwise the clocks stop


class Profile(Struct, frozen=True, array_like=True):
    first: str = ""
    last: str = ""
    language: str = "en"
    reachable: bool = False  # the bot may write to them
    zone: str | None = None
    quiet: tuple[int, int] | None = DEFAULT_QUIET  # minutes after local midnight
    asking: Asking = "forced"
    away: Away | None = None
    turns: int = 0  # counted only until plans are introduced

    def away_at(self, now: float) -> Away | None:
        return self.away if self.away and now < self.away.until else None
