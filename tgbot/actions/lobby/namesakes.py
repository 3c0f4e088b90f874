"""Numbering the tables that would go by one name in a person's private chat."""

from itertools import count

from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_SHOWN = 31  # characters of a group's title


def number_namesakes(work: UnitOfWork, table: Table) -> None:
    """For everyone at a table by invitation that is being dealt, or at a table whose group was renamed."""
    for player in work.players(table.users):
        if table.home.is_by_invitation:
            _number_among_friends(work, player, table)
        else:
            number_groups(work, player)


def number_groups(work: UnitOfWork, player: Player) -> None:
    """Groups with one title are counted in the order in which the person came to them, so numbers last."""
    if len(player.groups) < 2:
        return
    groups = {group.id: group for group in work.groups(player.groups)}
    numbers: dict[int, int] = {}
    titles: list[str] = []
    for group in sorted(groups.values(), key=lambda group: _arrival(player, group)):
        titles.append(" ".join(group.style.title.casefold().split())[:_SHOWN])
        numbers[group.id] = titles.count(titles[-1])
    for table in work.tables(player.tables):
        if table.home.chat in numbers and (index := table.seat_of(player.id)) is not None:
            table.seats[index].namesake = number if (number := numbers[table.home.chat]) > 1 else 0


def _arrival(player: Player, group: Group) -> int:
    ids = (group.id, group.former_id)
    return next((place for place, chat in enumerate(player.groups) if chat in ids), 0)


def _number_among_friends(work: UnitOfWork, player: Player, table: Table) -> None:
    taken = {
        seat.namesake or 1
        for other in work.tables(player.tables)
        if other is not table and other.home.is_by_invitation and set(other.users) == set(table.users)
        for seat in other.seats
        if seat.user == player.id
    }
    number = next(number for number in count(1) if number not in taken)
    for seat in table.seats:
        if seat.user == player.id:
            seat.namesake = number if number > 1 else 0
