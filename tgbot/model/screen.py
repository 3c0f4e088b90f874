"""A message before it has a chat: Telegram HTML and rows of buttons."""

from typing import Literal, NamedTuple, TypeAlias


class Button(NamedTuple):
    text: str
    data: str = ""
    style: Literal["", "primary", "success", "danger"] = ""
    url: str = ""


Keyboard: TypeAlias = list[list[Button]]


class Screen(NamedTuple):
    text: str
    keyboard: Keyboard = []  # noqa: RUF012 - never changed in place
