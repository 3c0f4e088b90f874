"""Turning a queued message into a call. Pictures and the morning ring show things as they are when sent."""

from functools import partial

from tgbot.actions.people.preferences import seats_of
from tgbot.actions.timing.awake import may_ring
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import NextCall, Upload
from tgbot.chat.delivery.files import record_name, record_of, table_picture_call
from tgbot.chat.screens.league.result import record_caption
from tgbot.chat.screens.play.games import morning_screen
from tgbot.model.outgoing import LeagueMessage, MenuUpdate, Morning, Picture, QueuedMessage, Reminder, Reply
from tgbot.model.screen import Screen
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.views.table_view import table_view


async def call_for_queued(queued: QueuedMessage, service: Service, telegram: Telegram) -> NextCall | None:
    if isinstance(queued, Reply):
        return NextCall(queued.screen, edit=queued.replaces)
    if isinstance(queued, MenuUpdate | LeagueMessage):
        return None
    if isinstance(queued, Morning | Reminder):
        return await service.read(partial(morning_call, user=queued.chat))
    table = await service.read(lambda work: work.table(queued.table))
    if table is None:
        return None
    if isinstance(queued, Picture):
        shown = table_view(table, queued.seat, service.now())
        return table_picture_call(shown)
    journal = await service.documents.journal(table.id, 0, table.journal)
    caption = record_caption(table_view(table, None, service.now()))
    return NextCall(Screen(caption), upload=Upload(record_name(table), partial(record_of, table, journal)))


def morning_call(work: UnitOfWork, user: int) -> NextCall | None:
    for player in work.players([user]):
        views = [
            table_view(table, index, work.now)
            for table, index in seats_of(work, player)
            if table.home.has_clock
        ]
        if waiting := [each for each in views if each.me.wait and each.me.wait.move_at is None]:
            return NextCall(morning_screen(waiting), ring=may_ring(player.profile, work.now))
    return None
