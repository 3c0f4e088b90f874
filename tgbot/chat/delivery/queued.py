"""Sending the first of a chat's queued messages. Pictures show things as they are when sent."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from tgbot.chat.client.failures import Failure
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import DELIVERERS, PASSING, Call, Caller, Upload, delivers
from tgbot.chat.delivery.files import record_name, record_of, table_picture_call
from tgbot.chat.delivery.league import call_for_league
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.result import record_caption
from tgbot.chat.state import briefings
from tgbot.chat.state.queued import (
    LeagueMessage,
    Morning,
    Picture,
    QueuedMessage,
    RecordFile,
    Reminder,
    Reply,
    queued_kinds,
    send,
)
from tgbot.model.unit_of_work import Unreadable
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store import codec
from tgbot.store.outbox import Claim, Release
from tgbot.views.table_view import table_view


async def serve_queued(
    service: Service, caller: Caller, alerts: Alerts, claim: Claim, telegram: Telegram
) -> Release:
    if not claim.tail:
        return Release(called=False)
    done = Release("more" if len(claim.tail) > 1 else "done", messages_done=1)
    try:
        queued, *later = (codec.read_value("a queued message", raw, queued_kinds()) for raw in claim.tail)
        deliver = DELIVERERS[type(queued)]
        call = None if _is_overtaken(queued, later) else await deliver(queued, service, telegram)
    except Unreadable as error:
        if error.newer:
            raise
        alerts.unreadable(error)
        return done._replace(called=False)
    if call is None:
        return done._replace(called=False)
    failure = await caller.make(queued.chat, queued.thread, call)
    if not isinstance(failure, Failure):
        return done
    if failure.kind in PASSING:
        return caller.retry(claim, failure, posted=call.posts)
    await caller.learn(queued.chat, failure)
    if instead := _second_try(queued, call, failure):
        await service.run(partial(send, queued=instead))
    return done


@delivers(Reply)
async def _reply(queued: Reply, service: Service, telegram: Telegram) -> Call:
    return Call(queued.screen, edit=queued.replaces)


@delivers(Morning, Reminder)
async def _briefing(queued: Morning | Reminder, service: Service, telegram: Telegram) -> None:
    await service.run(partial(briefings.give, user=queued.chat, is_reminder=isinstance(queued, Reminder)))


@delivers(Picture)
async def _picture(queued: Picture, service: Service, telegram: Telegram) -> Call | None:
    table = await service.read(lambda work: work.table(queued.table))
    return table_picture_call(table_view(table, queued.seat, service.now())) if table else None


@delivers(RecordFile)
async def _record(queued: RecordFile, service: Service, telegram: Telegram) -> Call | None:
    if (table := await service.read(lambda work: work.table(queued.table))) is None:
        return None
    journal = await service.documents.journal(table.id, 0, table.journal)
    caption = record_caption(table_view(table, None, service.now()))
    return Call(Screen(caption), upload=Upload(record_name(table), partial(record_of, table, journal)))


delivers(*get_args(LeagueMessage))(call_for_league)


def _is_overtaken(queued: QueuedMessage, later: list[QueuedMessage]) -> bool:
    if isinstance(queued, Reply) and queued.replaces:
        return any(isinstance(other, Reply) and other.replaces == queued.replaces for other in later)
    return queued in later


def _second_try(queued: QueuedMessage, call: Call, failure: Failure) -> QueuedMessage | None:
    if failure.kind == "migrated" and not call.edit:
        return replace(queued, chat=failure.new_chat)
    # A group may forbid pictures, and a menu may have been deleted.
    if (call.upload and failure.kind in ("muted", "rejected")) or failure.kind == "message_gone":
        screen = call.upload.instead if call.upload else None
        return Reply(screen or call.screen, chat=queued.chat, thread=queued.thread)
    return None
