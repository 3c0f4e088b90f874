"""Taking up a table that has come back from a backup."""

from tgbot.tables.change import Change
from tgbot.tables.turns import advance, announce, turn_page


def restored(change: Change, table_id: str) -> None:
    """Buttons sent before may belong to moves that the backup lacks, so everyone starts afresh."""
    table = change.table(table_id)
    if table is None or not table.is_open:
        return
    table.active, table.warned = change.now, False
    if table.stage == "lobby":
        table.page += 1
        change.show_group(table)
        return
    announce(change, table, "restored")
    for index, seat in enumerate(table.seats):
        seat.token, seat.wait = change.token(), None
        if index in table.game.still_in:
            turn_page(change, table, index, "silent")
    advance(change, table)
