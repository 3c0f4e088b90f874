"""Which moves are worth a reaction, and for how long."""

from collections.abc import Sequence

from core.events import Burned, Event
from tgbot.model.table import Table
from tgbot.model.talk import Highlight

_BIG_PICKUP = 6  # cards


def has_talk(table: Table) -> bool:
    """Whether there is anyone to talk to, and it is allowed."""
    return table.style.table_talk and (table.home.has_log or len(table.users) > 1)


def note_move(table: Table, index: int, events: Sequence[Event], picked_up: int) -> None:
    """Call it before the move is recorded."""
    if picked_up >= _BIG_PICKUP:
        table.highlight = Highlight(table.journal, index, "pickup")
    elif any(isinstance(event, Burned) for event in events):
        table.highlight = Highlight(table.journal, index, "burn")


def to_react_to(table: Table, index: int) -> Highlight | None:
    """It lasts for a round of the table, so that everyone's next receipt has it."""
    highlight = table.highlight
    if (
        highlight is None
        or index in highlight.reacted
        or not (has_talk(table) and table.seats[index].in_group)
    ):
        return None
    moves_since = table.journal - 1 - highlight.place - sum(r.place > highlight.place for r in table.remarks)
    return highlight if moves_since <= len(table.game.still_in) else None
