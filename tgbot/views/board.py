"""A table's row on its group's board."""

from typing import NamedTuple

from tgbot.actions.timing import awake
from tgbot.model.table import Table
from tgbot.views.table_view import TableView, table_view


class BoardRow(NamedTuple):
    table: TableView
    changes_at: float | None  # when someone who is awaited next falls asleep, wakes or comes back


def board_row(table: Table, now: float) -> BoardRow:
    public, changes = table_view(table, None, now), []
    for awaited in () if table.live else public.awaited:
        profile = table.seats[awaited.seat].profile
        edges = (edge for night in awake.nights(profile, now) for edge in night if edge > now)
        away = profile.away_at(now)
        changes += [next(edges, None), away.until if away else None]
    return BoardRow(public, min(filter(None, changes), default=None))
