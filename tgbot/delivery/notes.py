"""Turning a queued note into a call. Pictures and the morning ring show things as they are when sent."""

import logging
from functools import partial

from telegram.error import TelegramError

from tgbot.delivery.cursor import Step, Upload
from tgbot.delivery.files import picture_of, record_name, record_of
from tgbot.delivery.telegram import Telegram
from tgbot.message import Screen
from tgbot.screens.board import fits_a_caption, table_text
from tgbot.screens.games import morning_screen
from tgbot.screens.language import LANGUAGES, language
from tgbot.screens.menus import group_menu, private_menu
from tgbot.screens.result import record_caption
from tgbot.service import Service
from tgbot.tables.awake import may_ring
from tgbot.tables.change import Change
from tgbot.tables.notes import Menu, Morning, Note, Picture, Reply
from tgbot.tables.players import seats_of
from tgbot.tables.scene import scene

log = logging.getLogger(__name__)


async def note_step(note: Note, service: Service, telegram: Telegram) -> Step | None:
    if isinstance(note, Reply):
        return Step(note.screen, edit=note.replaces)
    if isinstance(note, Menu):
        return None
    if isinstance(note, Morning):
        return await service.read(partial(morning_step, user=note.chat))
    table = await service.read(lambda change: change.table(note.table))
    if table is None:
        return None
    if isinstance(note, Picture):
        shown = scene(table, note.seat, service.now())
        text = table_text(shown)
        picture = Upload("table.png", partial(picture_of, shown))
        return Step(Screen(text), upload=picture if fits_a_caption(text) else None)
    journal = await service.documents.journal(table.id, 0, table.journal)
    caption = record_caption(scene(table, None, service.now()))
    return Step(Screen(caption), upload=Upload(record_name(table), partial(record_of, table, journal)))


def morning_step(change: Change, user: int) -> Step | None:
    for player in change.players([user]):
        scenes = [
            scene(table, index, change.now) for table, index in seats_of(change, player) if not table.solo
        ]
        if waiting := [each for each in scenes if each.me.wait and each.me.wait.move_at is None]:
            return Step(morning_screen(waiting), ring=may_ring(player.profile, change.now))
    return None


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
