"""Putting texts and buttons together."""

from collections.abc import Sequence

from tgbot.model.screen import Button, Keyboard
from tgbot.wording.language import Language
from tgbot.wording.times import plain_moment


def lines(*parts: str) -> str:
    return "\n".join([part for part in parts if part])


def paragraphs(*parts: str) -> str:
    return "\n\n".join([part for part in parts if part])


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def rows(buttons: Sequence[Button], width: int) -> Keyboard:
    return [list(buttons[first : first + width]) for first in range(0, len(buttons), width)]


def choice(text: str, data: str, chosen: bool) -> Button:
    return Button(f"✓ {text}" if chosen else text, data)


def length(text: str) -> int:
    """As Telegram counts. Given HTML, this is an upper bound."""
    return len(text.encode("utf-16-le")) // 2


def bot_link(bot: str, payload: str) -> str:
    return f"https://t.me/{bot}?start={payload}"


def moment(_: Language, time: float, now: float, zone: str | None = None) -> str:
    """In the reader's zone. If that is not known, as in a group, each reader's own app converts it."""
    text = plain_moment(_, time, now, zone)
    return text if zone else f'<tg-time unix="{int(time)}" format="dt">{text}</tg-time>'
