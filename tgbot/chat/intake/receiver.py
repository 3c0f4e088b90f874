"""What is kept of an update, and storing it."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from tgbot.monitoring.alerts import Alerts
from tgbot.store.inbox import Inbox, Incoming

UPDATE_KINDS = ["message", "callback_query", "my_chat_member", "chat_member"]

_WHERE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
_NEWS = (
    "migrate_to_chat_id",
    "migrate_from_chat_id",
    "new_chat_members",
    "left_chat_member",
    "new_chat_title",
    "forum_topic_reopened",
)
_LONGEST_TEXT = 200


class Receiver:
    def __init__(self, inbox: Inbox, now: Callable[[], float], alerts: Alerts) -> None:
        self._inbox, self._now, self._alerts = inbox, now, alerts

    async def accept(self, updates: Iterable[dict[str, Any]] = ()) -> None:
        """Store updates, each of which has an id. With or without any, this shows that moves can be taken."""
        kept = [incoming for update in updates if (incoming := _trim(update))]
        outage = await self._inbox.receive(self._now(), kept)
        self._alerts.working("redis")  # only a write shows that: a full Redis still answers reads
        if outage:
            self._alerts.clocks_stopped(outage)


def has_id(update: object) -> bool:
    return isinstance(update, dict) and type(update.get("update_id")) is int and update["update_id"] >= 0


def _trim(update: dict[str, Any]) -> Incoming | None:
    """A tap comes with the whole prompt, hidden cards and all, and a group's chatter is not our business."""
    kind = next((kind for kind in UPDATE_KINDS if isinstance(update.get(kind), dict)), None)
    if kind is None:
        return None
    body = update[kind]
    if kind == "callback_query" and isinstance(body.get("message"), dict):
        body = body | {"message": _only(body["message"], *_WHERE)}
    elif kind == "message":
        text, chat = body.get("text"), body.get("chat")
        is_ours = isinstance(text, str) and "forward_origin" not in body
        in_private = isinstance(chat, dict) and chat.get("type") == "private"
        if not (in_private or (is_ours and text.startswith("/")) or any(key in body for key in _NEWS)):
            return None
        body = _only(body, *_WHERE, *_NEWS, "from", "sender_chat") | (
            {"text": text[:_LONGEST_TEXT]} if is_ours else {}
        )
    sender = body["from"].get("id") if isinstance(body.get("from"), dict) else 0
    trimmed = {"update_id": update["update_id"], kind: body}
    try:
        encoded = msgspec.json.encode(trimmed)
    except ValueError:  # half a surrogate pair
        encoded = json.dumps(trimmed, ensure_ascii=False).encode(errors="replace")
    return Incoming(update["update_id"], sender if type(sender) is int else 0, encoded)


def _only(message: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: message[key] for key in keys if key in message}
