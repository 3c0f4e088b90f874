"""Buttons for reading and changing rules."""

from tgbot.chat.buttons.base import GroupButton, PrivateButton


class ShowRules(PrivateButton, frozen=True, tag="rules"):
    table_id: str


class OpenEditor(GroupButton, frozen=True, tag="edit"):
    table_id: str  # empty for the group's own rules


class EditRules(PrivateButton, frozen=True, tag="e"):
    chat: int
    page: str  # to show
    setting: str  # `name=value`, to change first
