"""Buttons for a person's settings and data."""

from typing import Literal

from tgbot.chat.buttons.base import ButtonData, PrivateButton


class OpenSettings(PrivateButton, frozen=True, tag="go"):
    page: str  # shown in a new message


class ChangeSettings(PrivateButton, frozen=True, tag="s"):
    page: str  # to show
    value: str  # for that page, or `name=value` to change first


class OpenLanguages(ButtonData, frozen=True, tag="lang"):
    """Under a welcome, which a choice brings back."""


class AwayUntil(PrivateButton, frozen=True, tag="away"):
    until: int
    choice: Literal["", "wait", "play"] = ""  # empty to ask which
    since: int = 0  # if it does not begin at once


class KeepData(PrivateButton, frozen=True, tag="remember"):
    pass


class Forget(PrivateButton, frozen=True, tag="forget"):
    pass
