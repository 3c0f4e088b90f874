"""Buttons for reading and changing rules."""

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton


class ShowRules(PrivateButton, frozen=True, tag="rules"):
    table_id: str


class OpenEditor(ButtonData, frozen=True, tag="edit"):
    """In a group, for its sets; in private, for the sender's own."""

    table_id: str  # the lobby that it is opened from, if any


class OpenGroupSettings(GroupButton, frozen=True, tag="group_settings"):
    pass


class EditRules(PrivateButton, frozen=True, tag="e"):
    chat: int  # the group or person whose set it is
    page: str  # to show
    setting: str  # `name=value`, to change first
    set_id: str = ""  # empty for the set in use; a draft's is its future id, a dot and its preset's place


class CopyRules(ButtonData, frozen=True, tag="copy"):
    secret: str  # from a link
    chat: int  # the group or person who is to get the set
