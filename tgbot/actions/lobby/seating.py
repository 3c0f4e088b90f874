"""Taking a seat in a lobby, and giving it up."""

from hmac import compare_digest

from core.computer.levels import Level
from core.rules import MAX_SEATS
from tgbot.actions.lobby.namesakes import number_groups
from tgbot.actions.lobby.opening import has_room_for_a_table, show_lobby, tables_in
from tgbot.actions.lobby.showing import send_lobby, set_guest_state
from tgbot.actions.play import ending
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.limits import TABLES_PER_PLAYER
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def join(work: UnitOfWork, group: Group | None, table: Table, player: Player) -> None:
    """`group` is the table's, if it has one. A refusal comes before any change."""
    if table.seat_of(player.id) is not None:
        raise Refusal("seated_already")
    check_table_count(work, player)
    if group:
        check_free(work, group, table.home.thread, player.id, table.live)
        _make_room(work, group, table)
    elif len(table.seats) >= MAX_SEATS:
        raise Refusal("table_full")
    table.seats.append(TableSeat(player.id, player.profile, joined=work.now))
    table.host = table.host or player.id
    player.tables.append(table.id)
    set_guest_state(table, player.id, "joined")
    if table.submenu == "deal":  # it asked about other people
        table.submenu = None
    if group:
        note_group(player, group)
        number_groups(work, player)
    show_lobby(work, table)


def join_by_link(work: UnitOfWork, table: Table, secret: str, player: Player) -> None:
    guest = table.lobby.guest(player.id)
    if not table.lobby.secret or not compare_digest(secret.encode(), table.lobby.secret.encode()):
        raise Refusal("link_dead")
    if guest and guest.state == "removed":
        raise Refusal("removed_from_table")
    if table.seat_of(player.id) is None:
        join(work, None, table, player)
        # The host has gone off to share the link, and would not see an edit.
        if guest is None and len(table.users) == 2 and table.host:
            send_lobby(work, table, table.host, "arrival")
    send_lobby(work, table, player.id, "request")


def note_group(player: Player, group: Group) -> None:
    if group.id not in player.groups:
        player.groups.append(group.id)


def _make_room(work: UnitOfWork, group: Group, table: Table) -> None:
    """A person takes a computer's seat at a full table. Without one, the deal will need another table."""
    if len(table.seats) < MAX_SEATS:
        return
    if any(seat.computer for seat in table.seats):
        remove_computer(work, table)
    elif len(table.seats) % MAX_SEATS == 0 and not has_room_for_a_table(work, group, table.home.thread):
        raise Refusal("table_full")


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
    set_guest_state(table, player.id, "left")
    if table.host == player.id:
        table.submenu = None
        ending.pass_on_host(table)
    show_lobby(work, table)
    if not table.users and not keep_open:
        ending.close(work, table, "cancelled")


def remove(work: UnitOfWork, table: Table, user: int) -> Profile:
    """In a group they may join again. A link will not seat them."""
    player = work.player(user)
    if player is None or table.seat_of(user) is None:
        raise Refusal("has_left_already")
    table.submenu = None
    unseat(work, table, player)
    set_guest_state(table, user, "removed")
    if table.is_open:
        show_lobby(work, table)
    return player.profile


def add_computer(work: UnitOfWork, table: Table, level: Level) -> None:
    if len(table.seats) >= MAX_SEATS:
        raise Refusal("table_full")
    table.seats.append(TableSeat(None, Profile(reachable=True), computer=level, joined=work.now))
    show_lobby(work, table)


def remove_computer(work: UnitOfWork, table: Table) -> None:
    computers = [index for index, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refusal("no_computer")
    del table.seats[computers[-1]]
    show_lobby(work, table)
