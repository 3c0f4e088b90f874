"""What each Bot API error means for delivery."""

from datetime import timedelta
from typing import Literal, NamedTuple, TypeAlias

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, RetryAfter, TelegramError

from tgbot.chat.client.http import NotSent

Kind: TypeAlias = Literal[
    "unchanged",  # as good as sent
    "flooded",
    "not_sent",
    "unsure",  # it may have been carried out, or may yet be
    "message_gone",
    "migrated",
    "topic_gone",
    "topic_closed",
    "muted",
    "shut_out",  # blocked, removed, or never started
    "account_deleted",
    "rejected",  # Telegram will never take this message
]

_BY_DESCRIPTION: dict[str, Kind] = {
    "not modified": "unchanged",
    "message to edit not found": "message_gone",
    "message not found": "message_gone",
    "message can't be edited": "rejected",  # it is still there
    "message_id_invalid": "message_gone",
    "thread not found": "topic_gone",
    "topic_deleted": "topic_gone",
    "topic_closed": "topic_closed",
    "not enough rights": "muted",
    "have no rights": "muted",
    "have no write access": "muted",
    "chat_send_plain_forbidden": "muted",
    "chat_write_forbidden": "muted",
    "chat_restricted": "muted",
    "user is deactivated": "account_deleted",
    "chat not found": "shut_out",
    "channel_private": "shut_out",
    "peer_id_invalid": "shut_out",
}


class Failure(NamedTuple):
    kind: Kind
    wait: float = 0
    new_chat: int = 0


def classify(error: TelegramError) -> Failure:
    if isinstance(error, RetryAfter):
        return Failure("flooded", wait=retry_after(error))
    if isinstance(error, ChatMigrated):
        return Failure("migrated", new_chat=error.new_chat_id)
    if isinstance(error, BadRequest | Forbidden):
        description = error.message.lower()
        default: Kind = "shut_out" if isinstance(error, Forbidden) else "rejected"
        return Failure(next((kind for text, kind in _BY_DESCRIPTION.items() if text in description), default))
    return Failure("not_sent" if isinstance(error, NotSent | InvalidToken) else "unsure")


def retry_after(error: RetryAfter) -> float:
    wait = error.retry_after  # the library is changing it from seconds to a timedelta
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
