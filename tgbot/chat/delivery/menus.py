"""What Telegram shows of the bot: its descriptions, command menus and menu button."""

import logging
from collections.abc import Callable

from telegram import (
    BotCommand,
    BotCommandScope,
    BotCommandScopeChat,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import TelegramError

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import delivers
from tgbot.chat.screens.bot_profile import description, short_description
from tgbot.chat.screens.menus import CommandMenu, group_menu, private_menu
from tgbot.chat.state.queued import MenuUpdate
from tgbot.service import Service
from tgbot.wording.language import ENGLISH, LANGUAGES, Language, language

log = logging.getLogger(__name__)

APP_LABEL = "🃏"  # Telegram has one label for all languages


@delivers(MenuUpdate)
async def _set_chats_menu(queued: MenuUpdate, service: Service, telegram: Telegram) -> None:
    """A menu is a convenience: if this fails, the chat keeps the one in its readers' own languages."""
    chat, code = queued.chat, queued.language
    menu = (private_menu if chat > 0 else group_menu)(language(code)) if code else []
    try:
        await _set(telegram, menu, BotCommandScopeChat(chat))
    except TelegramError as error:
        log.warning("A chat's command menu was not set (%s)", type(error).__name__)


async def set_default_menus(telegram: Telegram) -> None:
    for code in LANGUAGES:
        # The first language is also for readers whose own we lack.
        reader = None if code == LANGUAGES[0] else code[:2]
        for scope, menu in (("all_private_chats", private_menu), ("all_group_chats", group_menu)):
            await _set(telegram, menu(language(code)), BotCommandScope(scope), reader)


async def set_menu_button(telegram: Telegram, app_url: str | None) -> None:
    """It opens the app while there is one. A button that the operator has set with @BotFather stays."""
    shown = await telegram.call("getChatMenuButton")
    url = shown.get("web_app", {}).get("url")
    if url != app_url and shown.get("text", APP_LABEL) == APP_LABEL:
        button = MenuButtonWebApp(APP_LABEL, WebAppInfo(app_url)) if app_url else MenuButtonDefault()
        await telegram.call("setChatMenuButton", menu_button=button)


async def _set(
    telegram: Telegram, menu: CommandMenu, scope: BotCommandScope, reader: str | None = None
) -> None:
    """Only if it has changed: Telegram answers frequent setting with a wait of many minutes."""
    commands = tuple(BotCommand(each["command"], each["description"]) for each in menu)
    if commands == await telegram.call("getMyCommands", scope=scope, language_code=reader):
        return
    if commands:
        await telegram.call("setMyCommands", commands=commands, scope=scope, language_code=reader)
    else:
        await telegram.call("deleteMyCommands", scope=scope, language_code=reader)


async def fill_profile(telegram: Telegram) -> None:
    await _fill(telegram, "MyDescription", "description", description)
    await _fill(telegram, "MyShortDescription", "short_description", short_description)


async def _fill(telegram: Telegram, method: str, field: str, text: Callable[[Language], str]) -> None:
    async def read(reader: str | None) -> str:
        return str((await telegram.call(f"get{method}", language_code=reader))[field])

    async def write(reader: str | None, words: str) -> None:
        await telegram.call(f"set{method}", language_code=reader, **{field: words})

    english, general = text(language(ENGLISH)), await read(None)
    if not general:
        await write(None, general := english)
    for code in LANGUAGES:
        if (ours := text(language(code))) == english:
            continue
        shown = await read(code[:2])
        if general == english and shown in ("", english):
            await write(code[:2], ours)
        elif general != english and shown == ours:
            await write(code[:2], "")  # it would hide the operator's text from that language's readers
