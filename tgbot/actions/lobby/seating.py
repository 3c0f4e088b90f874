"""Taking a seat in a lobby, and giving it up."""

from collections.abc import Sequence

from core.computer.levels import Level
from core.rules import MAX_SEATS
from tgbot.actions.actor import Actor, tables_in
from tgbot.actions.lobby.guests import (
    hosted_lobby,
    lobby_changed,
    lobby_for,
    note_group,
    seated_lobby,
    set_guest_state,
)
from tgbot.actions.lobby.namesakes import number_groups
from tgbot.actions.lobby.opening import has_room_for_a_table
from tgbot.actions.play import ending
from tgbot.actions.refusal import Refusal
from tgbot.model.events import Unseated
from tgbot.model.group import Group
from tgbot.model.limits import TABLES_PER_PLAYER
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

SLOW_TABLES = 3  # for one person in a group, or in each of its topics; a cup's are not counted


def sit(work: UnitOfWork, actor: Actor, table: Table) -> None:
    """A refusal comes before any change."""
    player, group, guest = actor.player(work), work.group_of(table), table.lobby.guest(actor.user)
    if guest and guest.state == "removed" and actor.in_private:
        raise Refusal("removed_from_table")
    if table.seat_of(player.id) is not None:
        raise Refusal("seated_already")
    check_table_count(work, player)
    if group:
        if not table.lobby.roll_call:
            check_free(work, group, table.home.thread, player.id, table.live)
        _make_room(work, group, table)
    elif len(table.seats) >= MAX_SEATS:
        raise Refusal("table_full")
    table.seats.append(TableSeat(player.id, player.profile, joined=work.now))
    table.host = table.host or player.id
    player.tables.append(table.id)
    set_guest_state(table, player.id, "joined")
    if group:
        note_group(player, group)
        number_groups(work, player)
    lobby_changed(work, table, "joined")


def _make_room(work: UnitOfWork, group: Group, table: Table) -> None:
    """A person takes a computer's seat at a full table. Without one, the deal will need another table."""
    if len(table.seats) < MAX_SEATS:
        return
    if any(seat.computer for seat in table.seats):
        _unseat_computer(table)
    elif len(table.seats) % MAX_SEATS == 0 and not has_room_for_a_table(work, group, table.home.thread):
        raise Refusal("table_full")


def is_free(work: UnitOfWork, group: Group, thread: int | None, user: int, live: bool) -> bool:
    """A place at a game that is set for later keeps nobody from playing now."""
    taken = sum(
        table.live == live and table.has_player(user) and not table.lobby.roll_call
        for table in tables_in(work, group, thread)
    )
    return taken < (1 if live else SLOW_TABLES)


def check_free(work: UnitOfWork, group: Group, thread: int | None, user: int, live: bool) -> None:
    if is_free(work, group, thread, user, live):
        return
    if live:
        raise Refusal("busy_at_live_table")
    raise Refusal("busy_at_slow_table", n=SLOW_TABLES)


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
    work.tell(Unseated(player.id))
    if was_host := table.host == player.id:
        ending.pass_on_host(table)
    lobby_changed(work, table, "settings" if was_host else "other")
    if not table.users and not keep_open:
        ending.close(work, table, "cancelled")


def leave(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    unseat(work, lobby_for(work, actor, table_id), actor.player(work))


def lobby_to_remove_from(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    """A group's lobby is run in the open."""
    table = hosted_lobby(work, actor, table_id)
    if actor.in_private and not table.home.is_by_invitation:
        raise Refusal("group_command")
    return table


def remove(work: UnitOfWork, actor: Actor, table_id: str, user: int) -> Player:
    """In a group they may join again. A link will not seat them."""
    table, player = lobby_to_remove_from(work, actor, table_id), work.player(user)
    if player is None or table.seat_of(user) is None:
        raise Refusal("has_left_already")
    unseat(work, table, player)
    set_guest_state(table, user, "removed")
    if table.is_open:
        lobby_changed(work, table, "settings")
    return player


def add_computers(work: UnitOfWork, actor: Actor, table_id: str, levels: Sequence[Level]) -> None:
    table = seated_lobby(work, actor, table_id)
    for level in levels:
        seat_computer(work, table, level)


def remove_computer(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    _unseat_computer(table := seated_lobby(work, actor, table_id))
    lobby_changed(work, table)


def seat_computer(work: UnitOfWork, table: Table, level: Level) -> None:
    if len(table.seats) >= MAX_SEATS:
        raise Refusal("table_full")
    table.seats.append(TableSeat(None, Profile(reachable=True), computer=level, joined=work.now))
    lobby_changed(work, table)


def _unseat_computer(table: Table) -> None:
    computers = [index for index, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refusal("no_computer")
    del table.seats[computers[-1]]
