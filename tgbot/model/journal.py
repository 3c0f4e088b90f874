"""A table's history. It is stored apart, so that a late move costs no more than an early one."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from core.events import Event
from core.moves import parse_move
from core.position import Position
from core.record import Record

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
    "taken_over",
    "remark",
    "round_ends",
    "round_over",
    "new_host",
]


class Entry(Struct, frozen=True):
    """A move with its events, or an announcement."""

    seat: int | None = None
    move: str = ""
    by: By = "tap"
    events: Sequence[Event] = ()
    announcement: Announcement | None = None
    until: float | None = None
    off_plan: bool = False  # only older entries have it
    era: int = 0  # how many takeovers there had been, which says whose seat it was
    remark: int | None = None  # the `place` of one of the table's remarks


def record_of(start: Position, journal: Sequence[Entry]) -> Record:
    moves = tuple((entry.seat or 0, parse_move(entry.move)) for entry in journal if entry.move)
    return Record(start, moves, {"players": ()})  # which lets a game of the first release replay by its rules
