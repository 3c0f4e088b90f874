"""The deal, by a tap or by the lobby itself."""

from datetime import datetime
from random import Random

from msgspec.structs import replace

from core.position import deal as deal_cards
from core.rules import MIN_SEATS
from tgbot.actions.actor import Actor
from tgbot.actions.lobby.guests import (
    call_guests,
    check_member,
    lobby_changed,
    lobby_for,
)
from tgbot.actions.lobby.namesakes import number_namesakes
from tgbot.actions.lobby.opening import add_table, tables_for
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.play.automatic import with_best_cards_up
from tgbot.actions.play.turns import advance, announce, announce_away
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import note_deal
from tgbot.actions.timers import when_due
from tgbot.actions.timing.awake import night_until
from tgbot.actions.timing.clock import is_due
from tgbot.model.events import (
    LeftOut,
    LobbyChanged,
    TableEnded,
)
from tgbot.model.group import Group
from tgbot.model.limits import DAY, MINUTE, STILL_HERE_FOR
from tgbot.model.lobby import Lobby, LobbyTimer
from tgbot.model.player import Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.timezones.zones import tzinfo_of

_GRACE = 2 * MINUTE  # for a newcomer who has just joined to press Start
_LIVE_PATIENCE = 5 * MINUTE  # with those who are invited to a live game
CALLED_BEFORE = 5 * MINUTE  # a set time


def unreachable(table: Table) -> list[int]:
    return [seat.user for seat in table.seats if seat.user and not seat.profile.reachable]


def not_here(table: Table, now: float) -> list[int]:
    """Those who have a place at a live game with a set time, and have not said lately that they are here."""
    lobby = table.lobby
    since = min(now, lobby.deal_at) - STILL_HERE_FOR if lobby.roll_call and lobby.deal_at else 0
    return [seat.user for seat in table.seats if seat.user and seat.joined < since]


def will_not_be_called(table: Table, profile: Profile) -> bool:
    """No message is sent in quiet hours."""
    time = _calls_at(table)
    return time is not None and night_until(profile, time) is not None


def say_here(work: UnitOfWork, table: Table, user: int) -> None:
    for seat in table.seats:
        if seat.user == user and table.lobby.roll_call:
            seat.joined = work.now
            lobby_changed(work, table)


def deal(work: UnitOfWork, actor: Actor, table_id: str, *, without_them: bool = False) -> bool:
    """False if that would leave someone out: who cannot be reached, is not here, or is still to answer."""
    table, user = lobby_for(work, actor, table_id), actor.player(work).id
    if user in (missing := unreachable(table)):
        raise Refusal("press_start_first")
    if table.seat_of(user) is None:
        raise Refusal("join_to_deal")
    if len(table.seats) - len(missing) < MIN_SEATS:
        raise Refusal("too_few_reachable" if missing else "too_few_players")
    check_member(work, actor, work.group_of(table))
    say_here(work, table, user)
    if len(table.seats) - len({*missing, *(absent := not_here(table, work.now))}) < MIN_SEATS:
        raise Refusal("nobody_else_here")
    if (missing or absent or table.lobby.holds_seats) and not without_them:
        return False
    _deal(work, table)
    return True


@on(LobbyChanged)
def _set_timer(work: UnitOfWork, changed: LobbyChanged) -> None:
    table = changed.table
    if table.home.is_practice:
        return
    time, old = _calls_at(table) or deals_itself_at(table) or asks_at(table), work.get(LobbyTimer, table.id)
    if time is not None:
        work.add(LobbyTimer(table.id, time))
    elif old:
        work.delete(old)


@on(TableEnded)
def _closed_before_the_deal(work: UnitOfWork, ended: TableEnded) -> None:
    if ended.table.position is None:
        _dissolve_lobby(work, ended.table)


def _dissolve_lobby(work: UnitOfWork, table: Table) -> None:
    work.tell(LobbyChanged(table))
    table.lobby = Lobby()


@when_due(LobbyTimer)
def _on_timer(work: UnitOfWork, timer: LobbyTimer) -> None:
    if table := work.table(timer.id):
        do_what_is_due(work, table)
    else:
        work.delete(timer)


def do_what_is_due(work: UnitOfWork, table: Table) -> None:
    """Deal, or ask the players to. Running it early, or twice, does nothing."""
    if is_due(_calls_at(table), work.now):
        table.lobby = replace(table.lobby, roll_call="made")
        seats = (seat for seat in table.seats if seat.profile.reachable)
        earlier = [seat.user for seat in seats if seat.user and seat.joined < work.now - MINUTE]
        call_guests(work, table, earlier, "roll_call")
        work.tell(LobbyChanged(table))
    if is_due(deals_itself_at(table), work.now):
        _deal(work, table)
    elif is_due(asks_at(table), work.now):
        table.lobby = replace(table.lobby, asked_to_deal=True)
        for user in table.users:
            if user not in unreachable(table):
                call_guests(work, table, [user], "deal")
    _set_timer(work, LobbyChanged(table))


def _deal(work: UnitOfWork, table: Table) -> None:
    group = work.group_of(table)
    for player in work.players(dict.fromkeys([*unreachable(table), *not_here(table, work.now)])):
        unseat(work, table, player)
        if not player.profile.reachable:
            work.tell(LeftOut(table, player.id))
    if group:
        group.host = table.host
        note_deal(work, group, table)
        if table.clock and table.live:
            group.live_clock = table.clock
        else:
            group.slow_clock, group.brisk = table.clock, table.terms.brisk
    else:
        number_namesakes(work, table)
        for host in work.players([table.host or 0]):
            note_deal(work, host, table)
    for each in _split(work, group, table) if group else [table]:
        start_game(work, each)


def _split(work: UnitOfWork, group: Group, table: Table) -> list[Table]:
    """Share a crowded lobby evenly among as few tables as will hold it. The host stays."""
    needed, seats = tables_for(len(table.seats)), table.seats
    if needed == 1:
        return [table]
    work.random.shuffle(seats)
    # Those who sat together last time are put in a row, and so are shared out among the tables.
    before = {user: each.id for each in _last_tables(work, group, table) for user in each.users}
    hosts = before.get(table.host or 0, "")
    seats.sort(
        key=lambda seat: (seat.user != table.host, (was := before.get(seat.user or 0, "")) != hosts, was)
    )
    table.seats, tables = seats[::needed], [table]
    for first in range(1, needed):
        other = add_table(work, group, table.home.thread, table.terms)
        other.seats = seats[first::needed]
        other.host = next(iter(other.users), None)
        for player in work.players(other.users):
            player.tables = [other.id if each == table.id else each for each in player.tables]
        tables.append(other)
    for each in tables:
        each.dealt_with = tuple(other.id for other in tables if other is not each)
    return tables


def _last_tables(work: UnitOfWork, group: Group, table: Table) -> list[Table]:
    games = work.tables(filter(None, [table.rematch_of or group.last_game]))
    return work.tables(each for game in games for each in (game.id, *game.dealt_with))


def start_game(work: UnitOfWork, table: Table) -> None:
    if table.home.has_clock and not table.live:
        west_to_east(table.seats, work.now, work.random)
    else:
        work.random.shuffle(table.seats)
    dealt = deal_cards(table.terms.rules_to_deal, len(table.seats), work.random)
    table.start = table.position = with_best_cards_up(table, dealt)
    table.stage, table.dealt, table.active = "playing", work.now, work.now
    _dissolve_lobby(work, table)
    announce(work, table, "dealt")
    for index, seat in enumerate(table.seats):
        seat.token = work.token()
        announce_away(work, table, index)
    advance(work, table)


def west_to_east(seats: list[TableSeat], now: float, random: Random) -> None:
    """Order the seats in place, starting anywhere. In the pace model this order makes the shortest games."""

    def offset(seat: TableSeat) -> float:
        local = datetime.fromtimestamp(now, tzinfo_of(seat.profile.zone or "UTC")).utcoffset()
        return local.total_seconds() if local else 0

    random.shuffle(seats)
    placed = [index for index, seat in enumerate(seats) if seat.profile.zone]
    in_order = sorted((seats[index] for index in placed), key=offset)
    if not in_order or offset(in_order[0]) == offset(in_order[-1]):
        return
    for index, seat in zip(placed, in_order, strict=True):
        seats[index] = seat
    first = random.randrange(len(seats))
    seats[:] = seats[first:] + seats[:first]


def _calls_at(table: Table) -> float | None:
    lobby = table.lobby
    is_to_come = table.stage == "lobby" and lobby.roll_call == "to_come"
    return lobby.deal_at - CALLED_BEFORE if is_to_come and lobby.deal_at else None


def deals_itself_at(table: Table) -> float | None:
    lobby, arrivals = table.lobby, _arrivals(table)
    if not arrivals:
        return None
    is_complete = bool(lobby.awaited) and all(guest.state == "joined" for guest in lobby.awaited)
    has_enough = lobby.deal_with is not None and len(arrivals) >= lobby.deal_with
    time = arrivals[-1] if (is_complete and not lobby.roll_call) or has_enough else lobby.deal_at
    if time is None:
        return None
    return max([time, *(seat.joined + _GRACE for seat in table.seats if not seat.profile.reachable)])


def asks_at(table: Table) -> float | None:
    lobby, arrivals = table.lobby, _arrivals(table)
    if not arrivals or lobby.asked_to_deal or deals_itself_at(table) is not None:
        return None
    all_have_answered = bool(lobby.awaited) and all(guest.state != "invited" for guest in lobby.awaited)
    patience = _LIVE_PATIENCE if table.live and lobby.undecided else DAY
    return arrivals[-1] if all_have_answered else arrivals[MIN_SEATS - 1] + patience


def _arrivals(table: Table) -> list[float]:
    """When each of those who can be dealt in sat down, or nothing if they make no game."""
    absent = not_here(table, table.lobby.deal_at or 0)
    present = [seat for seat in table.seats if seat.profile.reachable and seat.user not in absent]
    if table.stage != "lobby" or len(present) < MIN_SEATS or all(seat.computer for seat in present):
        return []
    return sorted(seat.joined for seat in present)
