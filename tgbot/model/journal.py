"""A table's history. It is stored apart, so that a late move costs no more than an early one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from core.events import Event

# Who or what chose a move.
By: TypeAlias = Literal["tap", "plan", "forced", "routine", "timeout", "autopilot", "brisk", "snap"]
Announcement: TypeAlias = Literal[
    "dealt",
    "autopilot",
    "back",
    "away",
    "away_stand_in",
    "unreachable",
    "account_deleted",
    "left_group",
    "paused",
    "resumed",
    "closing",
    "abandoned",
    "cancelled",
    "restored",
    "unreachable_again",
    "cut_short",
]


class Entry(NamedTuple):
    """A move with its events, or a notice."""

    seat: int | None = None
    move: str = ""
    by: By = "tap"
    events: Sequence[Event] = ()
    announcement: Announcement | None = None
    until: float | None = None
    off_plan: bool = False  # the seat had a plan, and none of it fitted

    def seen_by(self, me: int | None) -> "Entry":
        """A swap's notation names hidden cards, and the reason for a move would give away the hand."""
        private = self.seat != me and self.by in ("plan", "forced", "routine", "brisk", "snap")
        return Entry(self.seat, "", "tap" if private else self.by, self.events, self.announcement, self.until)
