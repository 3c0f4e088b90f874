"""A table as one reader may know it. Screens get this, never the table, which holds the position."""

from typing import NamedTuple

from core.computer.levels import Level
from core.engine import apply
from core.events import Burned
from core.moves import Play
from core.rules import Rules
from core.view import View, view
from tgbot.tables import clock
from tgbot.tables.limits import ABANDONED_AFTER
from tgbot.tables.profile import Away
from tgbot.tables.table import Drawer, LogTrouble, Seat, Stage, Style, Table, Wait


class Face(NamedTuple):
    """What everyone knows about a seat."""

    first: str
    last: str
    computer: Level | None
    reachable: bool
    host: bool
    absent: bool
    away: Away | None


class Scene(NamedTuple):
    id: str
    number: int | None  # None while it is the group's only table
    style: Style
    stage: Stage
    drawer: Drawer | None
    rules: Rules
    clock: int | None
    live: bool
    solo: bool
    paused: bool
    closes: float | None
    log_trouble: LogTrouble | None
    faces: list[Face]
    game: View | None
    seat: Seat | None  # the reader's own
    until: float | None  # when the reader's time runs out
    burning: frozenset[Play]  # the reader's plays that would burn the pile
    now: float

    @property
    def view(self) -> View:
        assert self.game is not None
        return self.game

    @property
    def me(self) -> Seat:
        assert self.seat is not None
        return self.seat


def scene(table: Table, me: int | None, now: float) -> Scene:
    game = view(table.position, me) if table.position else None
    seat = None if me is None else table.seats[me]
    until = None
    if seat and seat.wait:
        until = seat.wait.expires or clock.expiry(table, seat, Wait(now, now))
    plays = [move for move in game.legal if isinstance(move, Play)] if game else []
    return Scene(
        table.id,
        table.number if table.has_company else None,
        table.style,
        table.stage,
        table.drawer,
        game.rules if game else table.rules,
        table.clock,
        table.live,
        table.solo,
        table.paused,
        table.active + ABANDONED_AFTER if table.warned else None,
        table.log_trouble,
        [_face(table, each, now) for each in table.seats],
        game,
        seat,
        until,
        frozenset(play for play in plays if _burns(table, me or 0, play)),
        now,
    )


def _face(table: Table, seat: Seat, now: float) -> Face:
    profile = seat.profile
    return Face(
        profile.first,
        profile.last,
        seat.computer,
        profile.reachable,
        seat.user is not None and seat.user == table.host,
        table.is_absent(seat, now),
        table.away(profile, now),
    )


def _burns(table: Table, seat: int, play: Play) -> bool:
    return any(isinstance(event, Burned) for event in apply(table.game, seat, play)[1])
