"""The presenter of a group's board."""

from functools import partial

from tgbot.actions.lobby.opening import tables_in
from tgbot.actions.play.board import set_may_pin
from tgbot.chat.delivery.live.presenters import Showing, presents
from tgbot.chat.screens.play.board import board_screen
from tgbot.model.limits import MINUTE
from tgbot.model.messages.live_message import BOARD, LiveMessage
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.board import board_row
from tgbot.wording.language import language


@presents(BOARD, starts_itself=True)
def _board(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    group = work.group(live.chat)
    if group is None or group.id != live.chat:
        return None
    live.thread = int(live.about) if live.about else None  # for one that starts itself
    _, is_pinned = language(group.style.language), group.style.pinned_board
    tables = sorted(tables_in(work, group, live.thread), key=lambda table: table.number)
    rows = [board_row(table, work.now) for table in tables]
    if not (live.serial or live.message or (is_pinned and rows)):
        return None
    if is_pinned and not live.pinned:
        live.pin_tried = False  # the right has come since
    return Showing(
        board_screen(_, [row.table for row in rows], None if is_pinned else work.now // MINUTE * MINUTE, bot),
        wake_at=min(filter(None, (row.changes_at for row in rows)), default=None) if is_pinned else None,
        on_pinned=partial(_pinned, group.id),
        moved_down=_("Continued below ↓"),
    )


def _pinned(chat: int, work: UnitOfWork, worked: bool) -> None:
    for group in work.groups([chat]):
        set_may_pin(work, group, worked)
