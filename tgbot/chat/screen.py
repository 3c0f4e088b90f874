"""A message before it has a chat: Telegram HTML and rows of buttons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Submenu: TypeAlias = Literal["rules", "clock", "computers", "more", "self_deal", "remove", "deal"]
LogTrouble: TypeAlias = Literal["muted", "removed", "topic_closed"]
# Why a player gets a new message. Delivery decides from it whether the message rings.
Reason: TypeAlias = Literal["update", "attention", "reminder", "nudge", "morning"]
# The menu and its question take the place of the game's buttons. The rules and the table are messages above
# the game. With "next", the player has gone on to another game.
PageKind: TypeAlias = Literal["menu", "leave", "rules", "table", "next"]


class Button(NamedTuple):
    text: str
    data: str = ""
    style: Literal["", "primary", "success", "danger"] = ""
    url: str = ""
    # A query such as "table=ID". Where the Mini App can open, it does. Elsewhere `data` holds, and without
    # that the button is left out.
    app: str = ""


Keyboard: TypeAlias = list[list[Button]]


class Screen(NamedTuple):
    text: str
    keyboard: Keyboard = []  # noqa: RUF012 - never changed in place


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return [list(buttons[first : first + width]) for first in range(0, len(buttons), width)]


def choice(text: str, data: str, chosen: bool) -> Button:
    return Button(f"✓ {text}" if chosen else text, data)


def bot_link(bot: str, payload: str) -> str:
    return f"https://t.me/{bot}?start={payload}"
