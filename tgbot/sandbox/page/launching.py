"""Opening a Mini App, with launch data signed as Telegram signs it."""

import hmac
import json
from urllib.parse import quote, urlencode

from ..model.accounts import Account

_THEMES = {
    False: {"bg_color": "#ffffff", "text_color": "#000000"},
    True: {"bg_color": "#212121", "text_color": "#ffffff"},
}


def launch_data(person: Account, token: str, now: float, start_param: str = "") -> str:
    fields = {"user": json.dumps(person.user, ensure_ascii=False), "auth_date": str(int(now))}
    fields |= {"start_param": start_param} if start_param else {}
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return urlencode(fields | {"hash": hmac.digest(key, text.encode(), "sha256").hex()}, quote_via=quote)


def launch_url(
    url: str, person: Account, token: str, now: float, start_param: str = "", dark: bool = False
) -> str:
    """The address that a client puts in its frame."""
    added = {
        "tgWebAppData": launch_data(person, token, now, start_param),
        "tgWebAppVersion": "8.0",
        "tgWebAppPlatform": "weba",
        "tgWebAppThemeParams": json.dumps(_THEMES[dark]),
    }
    query = f"{'&' if '?' in url else '?'}tgWebAppStartParam={start_param}" if start_param else ""
    return f"{url}{query}#{urlencode(added, quote_via=quote)}"
