"""Pinning a board, in place of any earlier one that is still pinned."""

from typing import Any

from tgbot.chat.buttons.lobby import Join, NewGame
from tgbot.chat.buttons.play import Nudge, PeekAtHand
from tgbot.chat.client.telegram import Telegram

_MOST_DEAD_BOARDS = 5
_BOARD_BUTTONS = {button.__struct_config__.tag for button in (Join, NewGame, Nudge, PeekAtHand)}


async def pin_board(telegram: Telegram, chat: int, thread: int | None, board: int) -> None:
    """Only Telegram knows of a board that a backup lacks, or that the bot had no right to unpin.

    It names the newest pinned message alone, so one behind somebody else's pin is not found.
    """
    for _ in range(_MOST_DEAD_BOARDS):
        pinned = (await telegram.call("getChat", chat_id=chat)).get("pinned_message")
        if pinned and pinned["message_id"] == board:
            return  # pinning it again would leave another service line
        if not (pinned and _is_a_board(pinned, thread)):
            break
        await telegram.call("unpinChatMessage", chat_id=chat, message_id=pinned["message_id"])
    await telegram.call("pinChatMessage", chat_id=chat, message_id=board, disable_notification=True)


def _is_a_board(message: dict[str, Any], thread: int | None) -> bool:
    """By its buttons, since after a move it is another bot's. A dead one only points down the chat."""
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    tags = {button.get("callback_data", "").partition(":")[0] for row in rows for button in row}
    topic = message.get("message_thread_id") if message.get("is_topic_message") else None
    is_dead = message.get("from", {}).get("is_bot") and message.get("text", "").endswith("↓")
    return bool(tags or is_dead) and tags <= _BOARD_BUTTONS and topic == thread
