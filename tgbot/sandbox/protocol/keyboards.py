"""Inline keyboards, and Telegram's limits on them."""

import re
from urllib.parse import urlsplit

import msgspec

from .links import is_well_formed, read_link
from .wire import Params, bad_request, is_loopback

MAX_IN_A_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64

_URL = re.compile(r"tg://\S+|https?://[\w-]+(?:\.[\w-]+)+(?:[:/?#]\S*)?")


class WebApp(msgspec.Struct, frozen=True):
    url: str


class Button(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    data: str | None = msgspec.field(default=None, name="callback_data")
    url: str | None = None
    style: str | None = None
    web_app: WebApp | None = None


Keyboard = tuple[tuple[Button, ...], ...]


class _Markup(msgspec.Struct, forbid_unknown_fields=True):
    inline_keyboard: Keyboard = ()


def read_keyboard(params: Params, bot_username: str) -> Keyboard:
    """Where Telegram would silently drop buttons, the sandbox refuses the call."""
    markup: _Markup = params.structure("reply_markup", _Markup) or _Markup()
    rows = tuple(row for row in markup.inline_keyboard if row)
    if any(len(row) > MAX_IN_A_ROW for row in rows) or sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    for row in rows:
        for button in row:
            _check(button, bot_username)
            if button.web_app and params.text("chat_id").startswith("-"):
                raise bad_request("BUTTON_TYPE_INVALID")
    return rows


def check_web_app(app: WebApp) -> None:
    """Telegram takes only https. The sandbox also takes http on this machine, for the demo."""
    if not _URL.fullmatch(app.url.replace("://localhost", "://127.0.0.1")) or not (
        app.url.startswith("https://") or is_loopback(urlsplit(app.url).hostname)
    ):
        raise bad_request(f"Web App URL '{app.url}' is invalid: Only HTTPS links are allowed")


def _check(button: Button, bot_username: str) -> None:
    if not button.text.strip():
        raise bad_request("can't parse inline keyboard button: Button text must be non-empty")
    if button.style not in (None, "primary", "success", "danger"):
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if button.web_app:
        check_web_app(button.web_app)
    elif button.url:
        link = read_link(button.url, bot_username)
        if not _URL.fullmatch(button.url) or (link and not is_well_formed(link)):
            raise bad_request("BUTTON_URL_INVALID")
    elif not button.data:
        raise bad_request(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    elif len(button.data.encode()) > MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
