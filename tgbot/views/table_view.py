"""A table as one reader may know it. Screens get this, never the table, which holds the position."""

from msgspec import Struct

from core.board import four_of_a_kind
from core.cards import first_card
from core.computer.levels import Level
from core.moves import Play
from core.rules import Rules
from core.view import View, view
from tgbot.actions.play.automatic import asking_at, is_brisk_for
from tgbot.actions.talk.highlights import to_react_to
from tgbot.actions.timing import awake, clock
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.league.tally import SeatFigures
from tgbot.model.limits import ABANDONED_AFTER
from tgbot.model.lobby import Lobby
from tgbot.model.player import Asking, Away
from tgbot.model.seat import TableSeat, Wait
from tgbot.model.table import LogTrouble, Stage, Submenu, Table
from tgbot.model.takeover import Takeover
from tgbot.model.talk import Highlight, Remark


class PublicSeat(Struct, frozen=True):
    """What everyone knows about a seat."""

    first: str
    last: str
    computer: Level | None
    reachable: bool
    host: bool
    absent: bool
    away: Away | None
    user: int | None = None
    figures: SeatFigures | None = None  # once the game is finished


class Awaited(Struct, frozen=True):
    """A seat that the table waits for. It looks the same whether or not the bot is about to move for it."""

    seat: int
    since: float
    until: float | None  # when its clock runs out
    resting_until: float | None


class TableView(Struct, frozen=True):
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
    rules_name: str = ""
    brisk: bool = False
    cancelled_by: str | None = None  # a first name
    short: bool = False
    lobby: Lobby = Lobby()
    awaited: tuple[Awaited, ...] = ()
    rule_set: str = ""
    asking: Asking = "ask"  # the reader's level at this table
    brisk_for_me: bool = False
    takeovers: tuple[Takeover, ...] = ()
    remarks: tuple[Remark, ...] = ()
    highlight: Highlight | None = None  # if the reader may react to it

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
    awaited = tuple(
        _awaited(table, index, each.wait, now) for index, each in enumerate(table.seats) if each.wait
    )
    plays = [move for move in game.legal if isinstance(move, Play)] if game else []
    return TableView(
        table.id,
        table.number if table.has_company else None,
        table.style,
        table.stage,
        table.submenu,
        game.rules if game else table.rules_to_deal,
        table.clock,
        table.live,
        table.home,
        table.paused,
        table.active + ABANDONED_AFTER if table.warned else None,
        table.log_trouble,
        [_public_seat(table, each, now) for each in table.seats],
        game,
        seat,
        next((each.until for each in awaited if each.seat == me), None),
        frozenset(play for play in plays if game and _burns(game, play)),
        now,
        table.rules_name,
        table.brisk,
        table.cancelled_by[1] if table.cancelled_by else None,
        table.short,
        table.lobby,
        awaited,
        table.rule_set,
        asking_at(table, seat) if seat else "ask",
        seat is not None and is_brisk_for(table, seat, now),
        table.takeovers,
        table.remarks,
        None if me is None else to_react_to(table, me),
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
        seat.user,
        seat.figures if table.stage == "finished" else None,
    )


def _awaited(table: Table, index: int, wait: Wait, now: float) -> Awaited:
    seat = table.seats[index]
    if seat.computer:
        return Awaited(index, wait.asked, None, None)
    until = wait.expires or clock.expiry(table, seat, Wait(now, now))
    return Awaited(index, wait.asked, until, None if table.live else awake.resting_until(seat.profile, now))


def _burns(game: View, play: Play) -> bool:
    """From the view alone: trying the move would show whether a card in the stock follows it."""
    pile = game.pile + bytes([first_card(play.rank)]) * play.count
    return "burn" in game.rules.powers[play.rank] or four_of_a_kind(game.rules, pile, play.count)
