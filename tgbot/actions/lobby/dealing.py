"""The deal, by a tap or by the lobby itself."""

from msgspec.structs import replace

from core.position import deal as deal_cards
from core.rules import MIN_SEATS
from tgbot.actions.lobby import schedule
from tgbot.actions.lobby.choices import remember_pace
from tgbot.actions.lobby.namesakes import number_namesakes
from tgbot.actions.lobby.opening import add_table, group_of, tables_for
from tgbot.actions.lobby.order import west_to_east
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.lobby.showing import ask_to_press_start, invitee, refresh_lobby, send_lobby, set_timer
from tgbot.actions.play.turns import advance, announce, announce_away
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import note_deal
from tgbot.actions.timers import when_due
from tgbot.model.group import Group
from tgbot.model.lobby import LobbyTimer
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def unreachable(table: Table) -> list[int]:
    """Those whom a deal would leave out."""
    return [seat.user for seat in table.seats if seat.user and not seat.profile.reachable]


def check_deal(table: Table, user: int) -> None:
    if table.seat_of(user) is None:
        raise Refusal("join_to_deal")
    if len(table.seats) - len(missing := unreachable(table)) < MIN_SEATS:
        raise Refusal("too_few_reachable") if missing else Refusal("too_few_players")


def deal(work: UnitOfWork, group: Group | None, table: Table, user: int) -> None:
    """Deal to those who can be reached."""
    check_deal(table, user)
    _deal(work, group, table)


@when_due(LobbyTimer)
def _on_timer(work: UnitOfWork, timer: LobbyTimer) -> None:
    if table := work.table(timer.id):
        do_what_is_due(work, table)
    else:
        work.delete(timer)


def do_what_is_due(work: UnitOfWork, table: Table) -> None:
    """Deal, or ask the players to. Running it early, or twice, does nothing."""

    def is_due(time: float | None) -> bool:
        return time is not None and time <= work.now + 0.001

    if is_due(schedule.deals_itself_at(table)):
        _deal(work, group_of(work, table), table)
    elif is_due(schedule.asks_at(table)):
        table.lobby = replace(table.lobby, asked_to_deal=True)
        for user in table.users:
            if user not in unreachable(table):
                send_lobby(work, table, user, "deal")
    set_timer(work, table)


def _deal(work: UnitOfWork, group: Group | None, table: Table) -> None:
    for player in work.players(unreachable(table)):
        unseat(work, table, player)
        invitee(work, player.id).left_out = table.id
        ask_to_press_start(work, table, player.id)
    if group:
        group.host = table.host
        note_deal(work, group, table)
        remember_pace(group, table)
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
    seats.sort(key=lambda seat: seat.user != table.host)
    table.seats, tables = seats[::needed], [table]
    for first in range(1, needed):
        other = add_table(work, group, table.home.thread, table.rules, table.clock)
        other.rule_set, other.rules_name = table.rule_set, table.rules_name
        other.brisk, other.short, other.seats = table.brisk, table.short, seats[first::needed]
        other.host = next(iter(other.users), None)
        for player in work.players(other.users):
            player.tables = [other.id if each == table.id else each for each in player.tables]
        tables.append(other)
    return tables


def start_game(work: UnitOfWork, table: Table) -> None:
    if table.home.has_clock and not table.live:
        west_to_east(table.seats, work.now, work.random)
    else:
        work.random.shuffle(table.seats)
    table.start = table.position = deal_cards(table.rules_to_deal, len(table.seats), work.random)
    table.stage, table.dealt, table.active = "playing", work.now, work.now
    refresh_lobby(work, table)
    announce(work, table, "dealt")
    for index, seat in enumerate(table.seats):
        seat.token = work.token()
        announce_away(work, table, index)
    advance(work, table)
