"""A message before it has a chat: Telegram HTML and rows of buttons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Submenu: TypeAlias = Literal["rules", "clock", "computers", "more", "self_deal", "remove", "deal", "cancel"]
LogTrouble: TypeAlias = Literal["muted", "removed", "topic_closed"]
# Why a player gets a new message. Delivery decides from it whether the message rings.
Reason: TypeAlias = Literal["update", "attention", "reminder", "nudge", "morning", "handed_over"]
# These are sent above the game's message. The other pages take its place.
Above: TypeAlias = Literal["rules", "table", "story"]
# With "typed" the player has typed a rank, and with "next" they have gone on to another game.
PageKind: TypeAlias = Literal["menu", "leave", "plan", "swap", "typed", "next", Above]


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
