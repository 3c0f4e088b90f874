"""Who a table is waiting for, as anyone in its group may know it."""

from typing import NamedTuple

from tgbot.actions.timing import awake
from tgbot.model.table import Table
from tgbot.views.table_view import TableView, table_view


class BoardRow(NamedTuple):
    table: TableView
    asleep: dict[int, float]  # awaited seats in their quiet hours, to when those end
    changes_at: float | None  # when one of the awaited next falls asleep, wakes or comes back


def board_row(table: Table, now: float) -> BoardRow:
    public = table_view(table, None, now)
    asleep, changes = {}, []
    for index, seat in enumerate(public.seats):
        if seat.waiting_since is None or table.live:
            continue
        nights = (night for night in awake.nights(table.seats[index].profile, now) if night[1] > now)
        if night := next(nights, None):
            begins, ends = night
            changes.append(begins if begins > now else ends)
            if begins <= now:
                asleep[index] = ends
        if seat.away:
            changes.append(seat.away.until)
    return BoardRow(public, asleep, min(changes, default=None))
