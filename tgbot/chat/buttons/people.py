"""Buttons for a person's settings and data."""

from tgbot.chat.buttons.base import PrivateButton


class OpenSettings(PrivateButton, frozen=True, tag="go"):
    page: str  # shown in a new message


class ChangeSettings(PrivateButton, frozen=True, tag="s"):
    page: str  # to show
    value: str  # for that page, or `name=value` to change first


class Forget(PrivateButton, frozen=True, tag="forget"):
    pass
