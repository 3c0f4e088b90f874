"""What an action says has happened. Other subjects and the front ends listen, inside the same commit."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from core.events import Event
from core.moves import Move
from core.position import Phase, Position
from tgbot.model.group import Group
from tgbot.model.journal import Announcement, By
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest

LobbyChange: TypeAlias = Literal["joined", "settings", "other"]


class TableOpened(NamedTuple):
    table: Table


class LobbyChanged(NamedTuple):
    """Its deal and its closing are changes too."""

    table: Table
    change: LobbyChange = "other"


class GuestsCalled(NamedTuple):
    """They are to be shown a lobby, on the occasion that each `Guest` has."""

    table: Table
    users: Sequence[int]


class Unseated(NamedTuple):
    """From a lobby."""

    user: int


class LeftOut(NamedTuple):
    """Of a deal, as they could not be reached."""

    table: Table
    user: int


class TableChanged(NamedTuple):
    """In something that everyone may see."""

    table: Table


class SeatChanged(NamedTuple):
    """In something that its player sees."""

    table: Table
    seat: int


class MoveMade(NamedTuple):
    """It is not in the journal yet, and the seat still has its `wait`."""

    table: Table
    seat: int
    move: Move
    by: By
    before: Position
    events: Sequence[Event]
    picked_up: int  # cards


class PlayerMoved(NamedTuple):
    """By their own hand. All that follows from it has happened."""

    player: Player
    phase: Phase


class TurnAsked(NamedTuple):
    table: Table
    seat: int
    can_wait: bool  # the bot will soon make this move anyway, and its player is not around


class PlayAdvanced(NamedTuple):
    """The moves that follow by themselves have been made."""

    table: Table


class Announced(NamedTuple):
    table: Table
    announcement: Announcement
    seat: int | None


class PlayerNudged(NamedTuple):
    table: Table
    seat: int


class HandedOver(NamedTuple):
    """To the stand-in, after too many timeouts."""

    table: Table
    seat: int
    may_ring: bool


class RemindersDue(NamedTuple):
    user: int
    seats: list[tuple[Table, int]]
    is_morning: bool


class ReachableAgain(NamedTuple):
    table: Table
    seat: int


class LookedAway(NamedTuple):
    """The seat's player no longer has the table in view in the app."""

    table: Table
    seat: int


class TableRestored(NamedTuple):
    table: Table


class TableEnded(NamedTuple):
    table: Table


class GameFinished(NamedTuple):
    """It follows `TableEnded`, for a game that was played to its end."""

    table: Table


class SeatRequested(NamedTuple):
    table: Table
    request: SeatRequest


class SeatOffersChanged(NamedTuple):
    """Or may have. The table still holds the requests that no longer stand."""

    table: Table


class SeatTakenOver(NamedTuple):
    table: Table
    seat: int
    old: TableSeat


class ProfileChanged(NamedTuple):
    player: Player
    old: Profile


class PlayerForgotten(NamedTuple):
    """They have left their tables. Their documents are deleted next."""

    player: Player
    tables: list[Table]


class MemberLeft(NamedTuple):
    """Or was banned, seated or not."""

    group: Group
    user: int


class GroupRestyled(NamedTuple):
    group: Group


class GroupUpgraded(NamedTuple):
    group: Group  # under its new id


class GroupsMerged(NamedTuple):
    """It was taken for a new group after its upgrade. What it stored under `id` belongs under `first_id`."""

    group: Group


class GroupRestored(NamedTuple):
    group: Group


class RuleSetsChanged(NamedTuple):
    lobbies: list[Table]  # that can choose from them
