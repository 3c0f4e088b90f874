"""Buttons for results and statistics."""

from tgbot.chat.buttons.base import GroupButton


class ShowStats(GroupButton, frozen=True, tag="stats"):
    pass
