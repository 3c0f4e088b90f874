"""Taking up a table that has come back from a backup."""

from tgbot.actions.play.turns import advance, announce, end_decision, send_new_message
from tgbot.model.unit_of_work import UnitOfWork


def restored(work: UnitOfWork, table_id: str, *, from_backup: bool = True) -> None:
    """Buttons sent before may belong to moves that the backup lacks, so everyone starts afresh."""
    table = work.table(table_id)
    if table is None or not table.is_open:
        return
    table.active, table.warned = work.now, False
    if table.stage == "lobby":
        table.message_serial += 1
        work.show_group(table)
        return
    if from_backup:
        announce(work, table, "restored")
    for index in range(len(table.seats)):
        end_decision(work, table, index)
        if index in table.game.still_in:
            send_new_message(work, table, index, "update")
    advance(work, table)
