"""A tap on a button whose decision has passed."""

from tgbot.actions.play.turns import send_new_message
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

# Seconds. So soon after a move, a stale tap is a double tap, and the newest message is on its way.
_DOUBLE_TAP = 5


def catch_up(work: UnitOfWork, table: Table, index: int, token: str) -> bool:
    """Send the seat's message again, unless it is fresh. Returns whether it did."""
    issued = token.partition(".")[2]
    was_rolled_back = issued.isdecimal() and int(issued) > table.journal
    if not was_rolled_back and work.now - table.active < _DOUBLE_TAP:
        return False
    send_new_message(work, table, index, "update")
    # The button is from a move that the store has lost, so whoever is awaited has dead buttons too.
    for other, seat in enumerate(table.seats if was_rolled_back else ()):
        if other != index and seat.wait and not seat.wait.resent:
            seat.wait.resent = True
            send_new_message(work, table, other, "attention")
    return True
