"""A table as one reader may know it. Screens get this, never the table, which holds the position."""

from msgspec import Struct
from msgspec.structs import replace

from core.board import four_of_a_kind
from core.cards import first_card
from core.computer.levels import Level
from core.moves import Flip, Play
from core.rules import Rules
from core.view import View, view
from tgbot.actions.lobby.practice import can_undo
from tgbot.actions.play.automatic import has_hints, may_plan
from tgbot.actions.seats.offers import open_seats
from tgbot.actions.talk import has_talk, to_react_to
from tgbot.actions.timing import awake, clock
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.journal import By, Entry
from tgbot.model.league.tally import SeatFigures
from tgbot.model.limits import ABANDONED_AFTER
from tgbot.model.lobby import GuestState
from tgbot.model.player import Away, Profile
from tgbot.model.seat import Plan, TableSeat, Wait
from tgbot.model.table import Stage, Table, Terms, is_live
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


class Question(Struct, frozen=True):
    """The decision that the reader is asked for."""

    started: float | None  # when it was shown
    move_at: float | None  # when the bot makes this forced move
    brisk_at: float | None
    plan_at: float | None


class OwnSeat(Struct, frozen=True):
    """What only the reader knows about their seat."""

    user: int | None
    profile: Profile
    token: str
    wait: Question | None
    plan: bytes
    lasting_plan: Plan | None
    on_autopilot: bool
    in_group: bool
    namesake: int
    timeouts: int  # in a row
    may_plan: bool
    has_hints: bool
    can_undo: bool

    @property
    def has_plan(self) -> bool:
        return bool(self.plan) or self.lasting_plan is not None


class Invited(Struct, frozen=True):
    """A player of the game before, whom a rematch waits for."""

    first: str
    last: str
    state: GuestState


class LobbyView(Struct, frozen=True):
    awaited: tuple[Invited, ...]
    undecided: bool  # somebody who was invited is still to answer
    holds_seats: bool
    deal_with: int | None
    deal_at: float | None


class TableView(Struct, frozen=True):
    id: str
    number: int | None  # None while it is the group's only table
    style: Style
    stage: Stage
    terms: Terms
    rules: Rules  # as dealt
    home: Home
    paused: bool
    closes: float | None
    cancelled_by: str | None  # a first name
    lobby: LobbyView
    seats: list[PublicSeat]
    awaited: tuple[Awaited, ...]
    takeovers: tuple[Takeover, ...]
    remarks: tuple[Remark, ...]
    game: View | None
    now: float
    # The rest is the reader's own.
    seat: OwnSeat | None
    until: float | None  # when their time runs out
    burning: frozenset[Play]  # their plays that would burn the pile
    highlight: Highlight | None  # if they may react to it
    has_talk: bool
    has_open_seat: bool  # which a latecomer may take

    @property
    def clock(self) -> int | None:
        return self.terms.clock

    @property
    def live(self) -> bool:
        return is_live(self.clock)

    @property
    def view(self) -> View:
        assert self.game is not None
        return self.game

    @property
    def me(self) -> OwnSeat:
        assert self.seat is not None
        return self.seat


def table_view(table: Table, me: int | None, now: float) -> TableView:
    game = view(table.position, me) if table.position else None
    awaited = tuple(
        _awaited(table, index, each.wait, now) for index, each in enumerate(table.seats) if each.wait
    )
    plays = [move for move in game.legal if isinstance(move, Play)] if game else []
    lobby = table.lobby
    invited = tuple(Invited(*guest.awaited_as, guest.state) for guest in lobby.guests if guest.awaited_as)
    return TableView(
        id=table.id,
        number=table.number if table.has_company else None,
        style=table.style,
        stage=table.stage,
        terms=table.terms,
        rules=game.rules if game else table.terms.rules_to_deal,
        home=table.home,
        paused=table.paused,
        closes=table.active + ABANDONED_AFTER if table.warned else None,
        cancelled_by=table.cancelled_by[1] if table.cancelled_by else None,
        lobby=LobbyView(invited, bool(lobby.undecided), lobby.holds_seats, lobby.deal_with, lobby.deal_at),
        seats=[_public_seat(table, each, now) for each in table.seats],
        awaited=awaited,
        takeovers=table.takeovers,
        remarks=table.remarks,
        game=game,
        now=now,
        seat=None if me is None else _own_seat(table, me, game),
        until=next((each.until for each in awaited if each.seat == me), None),
        burning=frozenset(play for play in plays if game and _burns(game, play)),
        highlight=None if me is None else to_react_to(table, me),
        has_open_seat=bool(open_seats(table, now)),
        has_talk=has_talk(table),
    )


def _own_seat(table: Table, index: int, game: View | None) -> OwnSeat:
    seat = table.seats[index]
    wait = seat.wait
    choices = [move for move in game.legal if not isinstance(move, Flip)] if game else []
    return OwnSeat(
        seat.user,
        seat.profile,
        seat.token,
        Question(wait.started, wait.move_at, wait.brisk_at, wait.plan_at) if wait else None,
        seat.plan,
        seat.lasting_plan,
        seat.on_autopilot,
        seat.in_group,
        seat.namesake,
        seat.timeouts,
        table.position is not None and may_plan(table, index),
        has_hints(table, seat) and len(choices) > 1,
        can_undo(table, index),
    )


def _public_seat(table: Table, seat: TableSeat, now: float) -> PublicSeat:
    profile = seat.profile
    return PublicSeat(
        seat.label or profile.first,
        "" if seat.label else profile.last,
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
    if cup := table.home.cup:
        until = min(until or cup.ends, cup.ends)
    return Awaited(index, wait.asked, until, None if table.live else awake.resting_until(seat.profile, now))


def _burns(game: View, play: Play) -> bool:
    """From the view alone: trying the move would show whether a card in the stock follows it."""
    pile = game.pile + bytes([first_card(play.rank)]) * play.count
    return "burn" in game.rules.powers[play.rank] or four_of_a_kind(game.rules, pile, play.count)


_PUBLIC: tuple[By, ...] = ("tap", "timeout", "autopilot")


def seen_by(entry: Entry, reader: int | None) -> Entry:
    """A swap's notation names hidden cards, and the reason for a move would give away the hand."""
    mine = entry.seat == reader
    by = entry.by if mine or entry.by in _PUBLIC else "tap"
    return replace(entry, move="", by=by, off_plan=False)
