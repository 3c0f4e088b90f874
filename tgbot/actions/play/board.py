"""Posting a group's board, and whether it is pinned and so kept current."""

from tgbot.actions import live_messages
from tgbot.actions.people.groups import restyle
from tgbot.model.group import Group
from tgbot.model.messages.live_message import BOARD, board_name
from tgbot.model.unit_of_work import UnitOfWork

_FRESH_FOR = 20  # seconds in which asking again only brings the board up to date


def bring_down(work: UnitOfWork, group: Group, thread: int | None) -> None:
    live = live_messages.show(work, group.id, BOARD, board_name(thread), thread=thread)
    if work.now - live.touched > _FRESH_FOR:
        live_messages.show(work, group.id, BOARD, board_name(thread), anew=True)


def set_may_pin(work: UnitOfWork, group: Group, may_pin: bool) -> None:
    if may_pin == group.style.pinned_board:
        return
    restyle(work, group, pinned_board=may_pin)
    for thread in {None, *(table.home.thread for table in work.tables(group.tables))}:
        live_messages.refresh(work, group.id, BOARD, board_name(thread))
