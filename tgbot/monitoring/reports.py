"""The kinds of trouble, and the bot's state, as the operator is told of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Link: TypeAlias = Literal["redis", "receiving", "sending"]


class Report(NamedTuple):
    """One kind of trouble. What is counted is seconds for an outage, and otherwise cases."""

    what: Literal[
        "down", "was_down", "stopped", "fault", "damaged", "newer", "rival", "clock", "disk", "backup"
    ]
    link: Link | None = None


class Status(NamedTuple):
    uptime: float
    tables: int
    updates_waiting: int
    set_aside: int
    feeds_behind: int
    oldest_feed: float
    backup_age: float | None = None
    counts: Sequence[tuple[int, int, int]] = ()  # players, groups and games: today, this week and in all
