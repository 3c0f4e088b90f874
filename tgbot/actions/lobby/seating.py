"""Taking a seat in a lobby, and giving it up."""

from core.computer.levels import Level
from core.rules import MAX_SEATS
from tgbot.actions.lobby.opening import lobbies_in, open_table, show_lobby, tables_in
from tgbot.actions.play import ending
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.limits import TABLES_PER_PLAYER
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def join(work: UnitOfWork, group: Group, table: Table, player: Player) -> Table:
    """Seat the player here, or if it is full, at the next table. Returns where they sat."""
    if table.seat_of(player.id) is not None:
        raise Refusal("seated_already")
    check_free(work, group, table.home.thread, player.id, table.live)
    check_table_count(work, player)
    if len(table.seats) >= MAX_SEATS:
        lobbies = lobbies_in(work, group, table.home.thread, player.id)
        roomy = (other for other in lobbies if other.live == table.live and len(other.seats) < MAX_SEATS)
        table = next(roomy, None) or open_table(work, group, table.home.thread, table.rules, table.clock)
    table.seats.append(TableSeat(player.id, player.profile, joined=work.now))
    table.host = table.host or player.id
    player.tables.append(table.id)
    if group.id not in player.groups:
        player.groups.append(group.id)
    show_lobby(work, table)
    return table


def is_free(work: UnitOfWork, group: Group, thread: int | None, user: int, live: bool) -> bool:
    return not any(table.live == live and table.has_player(user) for table in tables_in(work, group, thread))


def check_free(work: UnitOfWork, group: Group, thread: int | None, user: int, live: bool) -> None:
    if is_free(work, group, thread, user, live):
        return
    if live:
        raise Refusal("busy_at_live_table")
    raise Refusal("busy_at_slow_table")


def check_table_count(work: UnitOfWork, player: Player) -> None:
    """A game that people have left to the computers still counts against them."""
    counted = [
        table
        for table in work.tables(player.tables)
        if table.has_player(player.id) or not any(map(table.has_player, table.users))
    ]
    if len(counted) >= TABLES_PER_PLAYER:
        raise Refusal("too_many_tables", n=TABLES_PER_PLAYER)


def unseat(work: UnitOfWork, table: Table, player: Player, keep_open: bool = False) -> None:
    if (index := table.seat_of(player.id)) is None:
        raise Refusal("not_seated_here")
    del table.seats[index]
    player.tables = [other for other in player.tables if other != table.id]
    if table.host == player.id:
        ending.pass_on_host(table)
    show_lobby(work, table)
    if not table.users and not keep_open:
        ending.close(work, table, "cancelled")


def add_computer(work: UnitOfWork, table: Table, level: Level) -> None:
    if len(table.seats) >= MAX_SEATS:
        raise Refusal("table_full")
    table.seats.append(TableSeat(None, Profile(reachable=True), computer=level))
    show_lobby(work, table)


def remove_computer(work: UnitOfWork, table: Table) -> None:
    computers = [index for index, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refusal("no_computer")
    del table.seats[computers[-1]]
    show_lobby(work, table)
