"""Opening a table, and finding those that are open."""

from itertools import count
from math import ceil

from msgspec.structs import replace

from core.rules import MAX_SEATS, Rules
from tgbot.actions.lobby.showing import refresh_lobby
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group, Style
from tgbot.model.home import INVITATION, Home
from tgbot.model.limits import TABLES_PER_GROUP, TABLES_PER_TOPIC
from tgbot.model.lobby import Lobby
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_SECRET_LENGTH = 16


def tables_in(work: UnitOfWork, group: Group, thread: int | None) -> list[Table]:
    return [table for table in work.tables(group.tables) if table.home.thread == thread]


def lobbies_in(work: UnitOfWork, group: Group, thread: int | None, user: int | None) -> list[Table]:
    """The person's own first."""
    lobbies = [table for table in tables_in(work, group, thread) if table.stage == "lobby"]
    return sorted(lobbies, key=lambda table: table.seat_of(user) is None)


def group_of(work: UnitOfWork, table: Table) -> Group | None:
    return work.group(table.home.chat) if table.home.has_log else None


def tables_for(players: int) -> int:
    return max(ceil(players / MAX_SEATS), 1)


def has_room_for_a_table(work: UnitOfWork, group: Group, thread: int | None) -> bool:
    """A crowded lobby counts as all the tables that it will be dealt at."""

    def taken(tables: list[Table]) -> int:
        return sum(tables_for(len(table.seats)) for table in tables)

    return (
        taken(tables_in(work, group, thread)) < TABLES_PER_TOPIC
        and taken(work.tables(group.tables)) < TABLES_PER_GROUP
    )


def open_table(work: UnitOfWork, group: Group, thread: int | None, rules: Rules, clock: int | None) -> Table:
    if not has_room_for_a_table(work, group, thread):
        raise Refusal("too_many_tables_here")
    return add_table(work, group, thread, rules, clock)


def add_table(work: UnitOfWork, group: Group, thread: int | None, rules: Rules, clock: int | None) -> Table:
    others = work.tables(group.tables)
    number = next(number for number in count(1) if all(table.number != number for table in others))
    home = Home("group", group.id, thread)
    table = Table(new_table_id(work), home, number, group.style, rules, clock, work.now)
    table.brisk, table.lobby = group.brisk, Lobby(posted=work.now)
    for each in (table, *others):
        each.has_company = bool(others)
    group.tables.append(table.id)
    work.add(table)
    work.show_group(table)
    return table


def open_by_invitation(work: UnitOfWork, host: Player, rules: Rules, clock: int | None) -> Table:
    style = Style(language=host.profile.language)
    table = Table(new_table_id(work), INVITATION, 1, style, rules, clock, work.now)
    table.lobby = Lobby(work.token(_SECRET_LENGTH), posted=work.now)
    work.add(table)
    return table


def new_table_id(work: UnitOfWork) -> str:
    # Random, and long enough that no two tables ever share one: old buttons must stay dead.
    return work.token(10)


def bring_down(work: UnitOfWork, table: Table) -> None:
    table.message_serial += 1
    note_posting(work, table)


def note_posting(work: UnitOfWork, table: Table) -> None:
    table.lobby = replace(table.lobby, posted=work.now)
    show_lobby(work, table)


def show_lobby(work: UnitOfWork, table: Table) -> None:
    """After something that a person did, which keeps the lobby open for longer."""
    table.active = work.now
    refresh_lobby(work, table)
