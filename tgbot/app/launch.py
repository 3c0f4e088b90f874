"""Who opened the app. Only the launch data that Telegram has signed says so."""

import hmac
from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from tgbot.model.limits import DAY, MINUTE

# A reload reuses the data, and Telegram's clients reopen an app with data that is almost a day old.
LAUNCH_LIFE = 2 * DAY
_CLOCKS_DIFFER = 5 * MINUTE


class BadLaunch(Exception):
    def __init__(self, reason: Literal["unsigned", "expired"]) -> None:
        super().__init__(reason)
        self.reason = reason


class User(msgspec.Struct, frozen=True):
    id: int
    first_name: str = ""
    last_name: str = ""
    language_code: str | None = None


class Launch(msgspec.Struct, frozen=True):
    user: User
    expires: float


def check_launch(data: str, bot_token: str, now: float) -> Launch:
    """Raises `BadLaunch`."""
    try:
        pairs = parse_qsl(data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) != len(pairs):
            raise BadLaunch("unsigned")
        if not hmac.compare_digest(fields.pop("hash").encode(), _signature(fields, bot_token)):
            raise BadLaunch("unsigned")
        user, signed = msgspec.json.decode(fields["user"], type=User), int(fields["auth_date"])
    except (KeyError, ValueError, msgspec.DecodeError):
        raise BadLaunch("unsigned") from None
    if not signed - _CLOCKS_DIFFER <= now < signed + LAUNCH_LIFE:
        raise BadLaunch("expired")
    return Launch(user, signed + LAUNCH_LIFE)


def _signature(fields: dict[str, str], bot_token: str) -> bytes:
    key = hmac.digest(b"WebAppData", bot_token.encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    return hmac.digest(key, text.encode(), "sha256").hex().encode()
