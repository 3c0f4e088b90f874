"""The messages about seats that change hands."""

from tgbot.chat.state import briefings, live_messages
from tgbot.chat.state.tables import SeatChat, TableChat, send_new_message
from tgbot.model.events import (
    PlayerForgotten,
    ProfileChanged,
    SeatOffersChanged,
    SeatRequested,
    SeatTakenOver,
)
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

# The subjects of the group's offer, the question to the host, and the news for the old holder.
OFFER, QUESTION, SEAT_LOST = "seats", "seat_asked", "seat_lost"

_SHOWN_FOR = HOUR
_FRESH_FOR = 5 * MINUTE  # in which another latecomer does not move the offer down the chat


def show_offer(work: UnitOfWork, table: Table, *, is_news: bool) -> None:
    TableChat.of(table).seats_shown_until = work.now + _SHOWN_FOR
    live = live_messages.show(work, table.home.chat, OFFER, table.id, thread=table.home.thread)
    if is_news or work.now - live.touched > _FRESH_FOR:
        live_messages.show(work, table.home.chat, OFFER, table.id, anew=True)


@on(SeatOffersChanged)
def _refresh(work: UnitOfWork, changed: SeatOffersChanged) -> None:
    table = changed.table
    if table.seat_requests or work.now < TableChat.of(table).seats_shown_until:
        live_messages.refresh(work, table.home.chat, OFFER, table.id)
    for host in filter(None, (request.host for request in table.seat_requests)):
        live_messages.refresh(work, host, QUESTION, table.id)


@on(SeatRequested)
def _requested(work: UnitOfWork, requested: SeatRequested) -> None:
    table, request = requested
    show_offer(work, table, is_news=True)
    if request.host:
        live_messages.show(work, request.host, QUESTION, table.id, anew=True)


@on(ProfileChanged)
def _look_at_held_questions(work: UnitOfWork, changed: ProfileChanged) -> None:
    for table, _index in work.seats_of(changed.player):
        if any(request.host == changed.player.id for request in table.seat_requests):
            live_messages.refresh(work, changed.player.id, QUESTION, table.id)


@on(SeatTakenOver)
def _taken_over(work: UnitOfWork, taken: SeatTakenOver) -> None:
    table, index, old = taken
    SeatChat.of(table.seats[index]).serial = SeatChat.of(old).serial
    send_new_message(work, table, index)
    for former in work.players([old.user] if old.user else []):
        briefings.caught_up(work, former.id, table.id, seen=True, settled=True)
        live_messages.show(work, former.id, SEAT_LOST, table.id, anew=True)


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    tables = [table.id for table in forgotten.tables if table.home.has_log and table.dealt]
    for subject in (SEAT_LOST, QUESTION):
        live_messages.forget(work, forgotten.player.id, subject, tables)
