"""Presenting a group's board, and the dated copy that /games brings when the board itself is pinned."""

from functools import partial

from tgbot.actions.actor import tables_in
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Leftovers, Showing
from tgbot.chat.screens.play.board import board_screen
from tgbot.chat.state.groups import SNAPSHOT, set_may_pin
from tgbot.chat.state.live_messages import BOARD, LiveMessage
from tgbot.model.limits import MINUTE
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.board import board_row
from tgbot.wording.language import language


@presents(SNAPSHOT)
@presents(BOARD, starts_itself=True)
def _board(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    group = work.group(live.chat)
    if group is None or group.id != live.chat:
        return None
    _, may_pin = language(group.style.language), group.style.pinned_board
    is_current = may_pin and live.subject == BOARD
    tables = sorted(tables_in(work, group, live.topic), key=lambda table: table.number)
    rows = [board_row(table, work.now) for table in tables]
    # One that was ever posted comes back with no games too: it may have given way after a doubtful edit.
    if not (live.serial or live.slot.current or (is_current and (rows or live.touched))):
        return None
    as_of = None if is_current else work.now // MINUTE * MINUTE
    return Showing(
        board_screen(_, [row.table for row in rows], as_of, bot, may_pin),
        wake_at=min(filter(None, (row.changes_at for row in rows)), default=None) if is_current else None,
        on_pinned=partial(_pinned, group.id),
        pin="" if live.subject == SNAPSHOT else "again" if may_pin else "once",
        leftovers=Leftovers(_("Continued below ↓")),
    )


def _pinned(chat: int, work: UnitOfWork, worked: bool) -> None:
    for group in work.groups([chat]):
        set_may_pin(work, group, worked)
