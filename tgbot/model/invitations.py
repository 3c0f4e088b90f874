"""Who wants to be invited to what. A group goes by its first id, and tables by invitation by `FRIENDS`."""

from typing import Literal, TypeAlias

from msgspec import field

from tgbot.model.group import GameName, Group
from tgbot.model.limits import DAY
from tgbot.model.stored import Attachments, Document

# "recent" is every new game, for a month after they last played there.
Wanted: TypeAlias = Literal["all", "recent", "rematches", "none"]

FRIENDS = 0


def circle_of(group: Group | None) -> int:
    return group.first_id if group else FRIENDS


class Subscribers(Document):
    """Those who are told of a group's new games."""

    kind = "subscribers"

    id: int
    users: list[int] = field(default_factory=list)  # who have asked for that
    played: dict[int, float] = field(default_factory=dict)  # lately, to when; the latest comes last
    calls: list[float] = field(default_factory=list)  # when they were told, in the last day


class Invitee(Document):
    """A person's dealings with lobbies."""

    kind = "invitee"

    id: int
    muted: list[int] = field(default_factory=list)
    rematches_only: list[int] = field(default_factory=list)
    gone_from: list[int] = field(default_factory=list)  # groups that they have left
    lobbies: list[str] = field(default_factory=list)  # the latest that know of them; for /forget
    opened: list[float] = field(default_factory=list)  # when they opened tables, in the last day
    calls: dict[int, list[float]] = field(default_factory=dict)  # and when those invited a circle
    game: GameName = "shithead"  # what their tables by invitation call it
    attachments: Attachments = field(default_factory=dict)


def in_the_last_day(times: list[float], now: float) -> list[float]:
    return [time for time in times if now - time < DAY]
