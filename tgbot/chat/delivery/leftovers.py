"""Clearing a game's earlier messages out of a private chat."""

from msgspec.structs import replace

from tgbot.chat.delivery.calls import NextCall
from tgbot.chat.screens.play.private import superseded_screen
from tgbot.model.limits import DELETABLE_FOR, HOUR
from tgbot.model.messages.cursor import Cursor, Leftover
from tgbot.model.screen import Screen
from tgbot.views.table_view import TableView

_CAN_WAIT = 12 * HOUR
_MOST_MESSAGES = 3


def retire(cursor: Cursor, message: int | None) -> Cursor:
    """Add the message that the cursor describes to its leftovers."""
    left = [Leftover(message, cursor.opened, cursor.bare, bool(cursor.picture))] if message else []
    return replace(cursor, leftovers=(*cursor.leftovers, *left))


def retire_aside(cursor: Cursor) -> Cursor:
    return replace(cursor, aside=None, leftovers=(*cursor.leftovers, *filter(None, [cursor.aside])))


def is_crowded(cursor: Cursor) -> bool:
    """Whether some must go before another message may come."""
    count = len(cursor.leftovers) + bool(cursor.aside) + bool(cursor.message)
    return bool(cursor.leftovers) and count >= _MOST_MESSAGES


def is_untidy(cursor: Cursor, table: TableView) -> bool:
    """One without buttons waits to share a call with the next, if that is sure to come in time."""
    if len(cursor.leftovers) != 1:
        return bool(cursor.leftovers)
    (only,) = cursor.leftovers
    is_moving = table.stage == "playing" and not table.paused and (table.clock or DELETABLE_FOR) <= _CAN_WAIT
    has_next = is_moving and table.view.seats[table.view.me or 0].size
    return not (only.bare and has_next and table.now - only.sent < _CAN_WAIT)


def tidying_call(cursor: Cursor, table: TableView) -> NextCall:
    """Delete all that can be, and then take the buttons off the rest, one by one."""
    deletion = deleting_call(cursor, table.now)
    if deletion.delete or not deletion.more:
        return deletion
    first, *rest = deletion.after.leftovers
    after, screen = replace(cursor, leftovers=tuple(rest)), superseded_screen(table)
    return NextCall(screen, after, first.message, more=bool(rest), optional=True, captioned=first.picture)


def deleting_call(cursor: Cursor, now: float) -> NextCall:
    young = [each for each in cursor.leftovers if now - each.sent < DELETABLE_FOR]
    old = tuple(each for each in cursor.leftovers if each not in young and not each.bare)
    # If Telegram refuses, they count as too old.
    kept = old + tuple(replace(each, sent=0) for each in young)
    return NextCall(
        Screen(""),
        replace(cursor, leftovers=old),
        more=bool(old),
        optional=True,
        if_gone=replace(cursor, leftovers=kept),
        delete=tuple(each.message for each in young),
    )
