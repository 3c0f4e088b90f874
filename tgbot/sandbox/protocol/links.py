"""The t.me links that a Telegram app handles itself."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl

_LINK = re.compile(r"(?:https?://)?t\.me/(\w+|share/url)(?:\?([^#]*))?")
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


@dataclass(frozen=True, slots=True)
class StartLink:
    """Opens the bot's private chat and sends `/start payload`."""

    payload: str


@dataclass(frozen=True, slots=True)
class GroupLink:
    """Adds the bot to a group that the person picks, as an admin if it asks for rights."""

    payload: str
    rights: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AppLink:
    """Opens the bot's main Mini App, from any chat."""

    payload: str


@dataclass(frozen=True, slots=True)
class ShareLink:
    """Sends a URL and a text to a chat that the person picks."""

    url: str
    text: str


Link = StartLink | GroupLink | AppLink | ShareLink


def read_link(url: str, bot_username: str) -> Link | None:
    """None for a link that leads elsewhere, another bot included."""
    if not (link := _LINK.fullmatch(url)):
        return None
    query = dict(parse_qsl(link[2] or "", keep_blank_values=True))
    if link[1] == "share/url":
        return ShareLink(query.get("url", ""), query.get("text", ""))
    if link[1].lower() != bot_username.lower():
        return None
    if "startgroup" in query:
        return GroupLink(query["startgroup"], tuple(query.get("admin", "").split()))
    if "startapp" in query:
        return AppLink(query["startapp"])
    return StartLink(query.get("start", ""))


def is_well_formed(link: Link) -> bool:
    return bool(link.url if isinstance(link, ShareLink) else _PAYLOAD.fullmatch(link.payload))
