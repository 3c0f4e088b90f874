"""Making a table, where there is room for one."""

from itertools import count
from math import ceil

from core.rules import MAX_SEATS
from tgbot.actions.actor import tables_in
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    PlayerForgotten,
    TableOpened,
)
from tgbot.model.group import Group, Style
from tgbot.model.home import INVITATION, Home
from tgbot.model.invitations import Invitee, in_the_last_day
from tgbot.model.limits import TABLES_PER_GROUP, TABLES_PER_TOPIC
from tgbot.model.lobby import Lobby
from tgbot.model.player import Player
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork, on

_SECRET_LENGTH = 16
TABLES_A_DAY = 100  # that one person may open, since each is stored


def open_table(work: UnitOfWork, owner: Group | Player, thread: int | None, terms: Terms) -> Table:
    """In a group, or else by invitation. Nobody is seated yet."""
    if isinstance(owner, Group):
        if not has_room_for_a_table(work, owner, thread):
            raise Refusal("too_many_tables_here")
        return add_table(work, owner, thread, terms)
    style = Style(language=owner.profile.language, game=work.get_or_add(Invitee(owner.id)).game)
    table = Table(new_table_id(work), INVITATION, 1, style, terms, work.now)
    table.lobby = Lobby(work.token(_SECRET_LENGTH))
    work.add(table)
    work.tell(TableOpened(table))
    return table


def count_opening(work: UnitOfWork, user: int) -> None:
    known = work.get_or_add(Invitee(user))
    known.opened = [*in_the_last_day(known.opened, work.now), work.now]
    if len(known.opened) > TABLES_A_DAY:
        raise Refusal("too_many_opened", n=TABLES_A_DAY)


@on(PlayerForgotten)
def _drop_tables_of_one(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    """Nobody else can see them. Their count has gone with the person, so keeping them would have no limit."""
    for table in forgotten.tables:
        if (
            table.home.is_by_invitation
            and sum(not seat.computer for seat in table.seats) == 1
            and table.dealt
        ):
            work.delete(table)


def add_table(work: UnitOfWork, group: Group, thread: int | None, terms: Terms) -> Table:
    others = work.tables(group.tables)
    number = next(number for number in count(1) if all(table.number != number for table in others))
    table = Table(new_table_id(work), Home("group", group.id, thread), number, group.style, terms, work.now)
    for each in (table, *others):
        each.has_company = bool(others)
    group.tables.append(table.id)
    work.add(table)
    work.tell(TableOpened(table))
    return table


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


def new_table_id(work: UnitOfWork) -> str:
    # Random, and long enough that no two tables ever share one: old buttons must stay dead.
    return work.token(10)
