"""Opening a table, and finding those that are open."""

from itertools import count

from msgspec.structs import replace

from core.rules import MAX_SEATS, Rules
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.home import Home
from tgbot.model.limits import TABLES_PER_GROUP, TABLES_PER_TOPIC
from tgbot.model.lobby import Lobby
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def tables_in(work: UnitOfWork, group: Group, thread: int | None) -> list[Table]:
    return [table for table in work.tables(group.tables) if table.home.thread == thread]


def lobbies_in(work: UnitOfWork, group: Group, thread: int | None, user: int | None) -> list[Table]:
    """The person's own first, then those with room."""
    lobbies = [table for table in tables_in(work, group, thread) if table.stage == "lobby"]
    return sorted(lobbies, key=lambda table: (table.seat_of(user) is None, len(table.seats) >= MAX_SEATS))


def open_table(work: UnitOfWork, group: Group, thread: int | None, rules: Rules, clock: int | None) -> Table:
    others = work.tables(group.tables)
    if (
        sum(table.home.thread == thread for table in others) >= TABLES_PER_TOPIC
        or len(others) >= TABLES_PER_GROUP
    ):
        raise Refusal("too_many_tables_here")
    number = next(number for number in count(1) if all(table.number != number for table in others))
    table = Table(
        new_table_id(work), Home("group", group.id, thread), number, group.style, rules, clock, work.now
    )
    for each in (table, *others):
        each.has_company = bool(others)
    group.tables.append(table.id)
    table.lobby = Lobby(posted=work.now)
    work.add(table)
    work.show_group(table)
    return table


def new_table_id(work: UnitOfWork) -> str:
    # Random, and long enough that no two tables ever share one: old buttons must stay dead.
    return work.token(10)


def bring_down(work: UnitOfWork, table: Table) -> None:
    table.message_serial += 1
    table.lobby = replace(table.lobby, posted=work.now)
    show_lobby(work, table)


def show_lobby(work: UnitOfWork, table: Table) -> None:
    table.active = work.now
    work.show_group(table)
