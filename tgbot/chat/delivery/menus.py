"""Setting the command menus."""

import logging

from telegram.error import TelegramError

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screens.menus import group_menu, private_menu
from tgbot.wording.language import LANGUAGES, language

log = logging.getLogger(__name__)


async def set_menu(telegram: Telegram, chat: int, code: str | None) -> None:
    """A menu is a convenience: if this fails, the chat keeps the one in its readers' own languages."""
    scope = {"type": "chat", "chat_id": chat}
    try:
        if code is None:
            await telegram.call("deleteMyCommands", scope=scope)
        else:
            menu = (private_menu if chat > 0 else group_menu)(language(code))
            await telegram.call("setMyCommands", commands=menu, scope=scope)
    except TelegramError as error:
        log.warning("A chat's command menu was not set (%s)", type(error).__name__)


async def set_default_menus(telegram: Telegram) -> None:
    for code in LANGUAGES:
        # The first language is also for readers whose own we lack.
        reader = None if code == LANGUAGES[0] else code[:2]
        for scope, menu in (("all_private_chats", private_menu), ("all_group_chats", group_menu)):
            commands = menu(language(code))
            await telegram.call(
                "setMyCommands", commands=commands, scope={"type": scope}, language_code=reader
            )
