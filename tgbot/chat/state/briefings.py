"""The one message that covers all of a person's games: after quiet hours, or for several reminders."""

from msgspec import field

from tgbot.actions.play.moves import waiting_tables
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.actions.timing.presence import permission
from tgbot.chat.screen import Reason
from tgbot.chat.state import live_messages
from tgbot.chat.state.queued import Morning, Reminder, send
from tgbot.chat.state.tables import GAMES, send_new_message
from tgbot.model.events import (
    PlayerForgotten,
    RemindersDue,
)
from tgbot.model.limits import ABANDONED_AFTER, MINUTE
from tgbot.model.stored import Document
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

SUBJECT = "briefing"
# A morning is announced both by this timer and by the clocks of waiting turns.
_SAME_OCCASION = 10 * MINUTE


class Briefing(Document):
    kind = "briefing"

    id: int  # the person
    held: set[str] = field(default_factory=set)  # the tables that changed in quiet hours
    due: float | None = None  # when those end
    listed: set[str] = field(default_factory=set)  # each until the person has dealt with it
    given: float = 0
    is_reminder: bool = False  # it was not given for a morning

    def due_at(self) -> float | None:
        return self.due

    def expires_at(self) -> float | None:
        return (self.due or self.given) + ABANDONED_AFTER


def hold(work: UnitOfWork, user: int, table_id: str, until: float) -> None:
    if work.player(user):
        briefing = work.get_or_add(Briefing(user))
        briefing.held, briefing.due = briefing.held | {table_id}, until
        _unlist(work, briefing, table_id)


def caught_up(work: UnitOfWork, user: int, table_id: str, *, seen: bool, settled: bool) -> None:
    """A game's own message has changed. It may have been `seen`, and its turn may be `settled`."""
    for briefing in work.get_many(Briefing, [user]):
        if seen:
            briefing.held.discard(table_id)
        if settled:
            _unlist(work, briefing, table_id)
        elif table_id in briefing.listed:
            live_messages.refresh(work, user, SUBJECT, "")


def give(work: UnitOfWork, user: int, *, is_reminder: bool = False) -> None:
    """News of one game comes as that game's own message, and news of several as a list."""
    player = work.player(user)
    if player is None:
        return
    briefing = work.get_or_add(Briefing(user))
    briefing.due = permission(player.profile, player.acted_at, work.now).held_until
    if briefing.due or (not briefing.held and work.now - briefing.given < _SAME_OCCASION):
        return
    news = sorted({table.id for table in waiting_tables(work, player)} | briefing.held)
    seats = [(table, index) for table in work.tables(news) if (index := table.seat_of(user)) is not None]
    briefing.held, briefing.listed, briefing.given, briefing.is_reminder = set(), set(), work.now, is_reminder
    if len(seats) > 1:
        briefing.listed = {table.id for table, _index in seats}
        live_messages.show(work, user, SUBJECT, "", anew=True)
        return
    live_messages.refresh(work, user, SUBJECT, "")
    for table, index in seats:
        reason: Reason = "reminder" if is_reminder else "morning"
        send_new_message(work, table, index, reason if deserves_a_ring(table, index) else "update")


@when_due(Briefing)
def _wake(work: UnitOfWork, briefing: Briefing) -> None:
    if work.player(briefing.id) is None:
        work.delete(briefing)
    elif is_due(briefing.due, work.now):
        briefing.due = None
        if briefing.held:
            give(work, briefing.id)


def deserves_a_ring(table: Table, index: int) -> bool:
    seat = table.seats[index]
    is_asked = seat.wait is not None and seat.wait.move_at is None
    return is_asked or table.stage == "finished" or table.warned


@on(RemindersDue)
def _remind(work: UnitOfWork, due: RemindersDue) -> None:
    """The list is made when its turn in the outbox comes, to cover all that is due by then."""
    if due.is_morning:
        send(work, Morning(chat=due.user))
    elif len(due.seats) > 1:
        send(work, Reminder(chat=due.user))
    elif due.seats:
        send_new_message(work, *due.seats[0], "reminder")


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    live_messages.refresh(work, forgotten.player.id, GAMES, "")
    if briefing := work.get(Briefing, forgotten.player.id):
        work.delete(briefing)
        live_messages.refresh(work, briefing.id, SUBJECT, "")


def _unlist(work: UnitOfWork, briefing: Briefing, table_id: str) -> None:
    if table_id in briefing.listed:
        briefing.listed.remove(table_id)
        live_messages.refresh(work, briefing.id, SUBJECT, "")
