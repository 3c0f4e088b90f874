"""Turning a queued message into a call. Pictures show things as they are when sent."""

from functools import partial

from tgbot.actions.timing import briefings
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import NextCall, Upload
from tgbot.chat.delivery.files import record_name, record_of, table_picture_call
from tgbot.chat.delivery.league import call_for_league
from tgbot.chat.screens.league.result import record_caption
from tgbot.model.messages.outgoing import (
    LeagueMessage,
    MenuUpdate,
    Morning,
    Picture,
    QueuedMessage,
    Reminder,
    Reply,
)
from tgbot.model.screen import Screen
from tgbot.service import Service
from tgbot.views.table_view import table_view


async def call_for_queued(queued: QueuedMessage, service: Service, telegram: Telegram) -> NextCall | None:
    if isinstance(queued, Reply):
        return NextCall(queued.screen, edit=queued.replaces)
    if isinstance(queued, MenuUpdate):
        return None
    if isinstance(queued, LeagueMessage):
        return await call_for_league(queued, service, telegram)
    if isinstance(queued, Morning | Reminder):
        await service.run(partial(briefings.give, user=queued.chat, is_reminder=isinstance(queued, Reminder)))
        return None
    table = await service.read(lambda work: work.table(queued.table))
    if table is None:
        return None
    if isinstance(queued, Picture):
        shown = table_view(table, queued.seat, service.now())
        return table_picture_call(shown)
    journal = await service.documents.journal(table.id, 0, table.journal)
    caption = record_caption(table_view(table, None, service.now()))
    return NextCall(Screen(caption), upload=Upload(record_name(table), partial(record_of, table, journal)))
