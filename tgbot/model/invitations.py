"""Who wants to be invited to what. A group goes by its first id, and tables by invitation by `FRIENDS`."""

from typing import Literal, TypeAlias

from msgspec import field

from tgbot.model.group import Group
from tgbot.model.stored import Attachments, Document

Wanted: TypeAlias = Literal["all", "rematches", "none"]

FRIENDS = 0


def circle_of(group: Group | None) -> int:
    return (group.former_id or group.id) if group else FRIENDS


class Subscribers(Document):
    """Those who have asked to be told of a group's new games."""

    kind = "subscribers"

    id: int
    users: list[int] = field(default_factory=list)


class Invitee(Document):
    """A person's dealings with lobbies."""

    kind = "invitee"

    id: int
    muted: list[int] = field(default_factory=list)
    gone_from: list[int] = field(default_factory=list)  # groups that they have left
    lobbies: list[str] = field(default_factory=list)  # the latest that know of them; for /forget
    attachments: Attachments = field(default_factory=dict)
