"""A table as one reader may know it. Screens get this, never the table, which holds the position."""

from typing import NamedTuple

from core.computer.levels import Level
from core.engine import apply
from core.events import Burned
from core.moves import Play
from core.rules import Rules
from core.view import View, view
from tgbot.actions.timing import clock
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.limits import ABANDONED_AFTER
from tgbot.model.player import Away
from tgbot.model.seat import TableSeat, Wait
from tgbot.model.table import LogTrouble, Stage, Submenu, Table


class PublicSeat(NamedTuple):
    """What everyone knows about a seat."""

    first: str
    last: str
    computer: Level | None
    reachable: bool
    host: bool
    absent: bool
    away: Away | None


class TableView(NamedTuple):
    id: str
    number: int | None  # None while it is the group's only table
    style: Style
    stage: Stage
    submenu: Submenu | None
    rules: Rules
    clock: int | None
    live: bool
    home: Home
    paused: bool
    closes: float | None
    log_trouble: LogTrouble | None
    seats: list[PublicSeat]
    game: View | None
    seat: TableSeat | None  # the reader's own
    until: float | None  # when the reader's time runs out
    burning: frozenset[Play]  # the reader's plays that would burn the pile
    now: float

    @property
    def view(self) -> View:
        assert self.game is not None
        return self.game

    @property
    def me(self) -> TableSeat:
        assert self.seat is not None
        return self.seat


def table_view(table: Table, me: int | None, now: float) -> TableView:
    game = view(table.position, me) if table.position else None
    seat = None if me is None else table.seats[me]
    until = None
    if seat and seat.wait:
        until = seat.wait.expires or clock.expiry(table, seat, Wait(now, now))
    plays = [move for move in game.legal if isinstance(move, Play)] if game else []
    return TableView(
        table.id,
        table.number if table.has_company else None,
        table.style,
        table.stage,
        table.submenu,
        game.rules if game else table.rules,
        table.clock,
        table.live,
        table.home,
        table.paused,
        table.active + ABANDONED_AFTER if table.warned else None,
        table.log_trouble,
        [_public_seat(table, each, now) for each in table.seats],
        game,
        seat,
        until,
        frozenset(play for play in plays if _burns(table, me or 0, play)),
        now,
    )


def _public_seat(table: Table, seat: TableSeat, now: float) -> PublicSeat:
    profile = seat.profile
    return PublicSeat(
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
