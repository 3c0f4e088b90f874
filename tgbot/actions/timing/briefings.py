"""The one message that covers all of a person's games: after quiet hours, or for several reminders."""

from tgbot.actions import live_messages
from tgbot.actions.play.next_game import waiting_tables
from tgbot.actions.play.turns import send_new_message
from tgbot.actions.timers import when_due
from tgbot.actions.timing.disturbance import permission
from tgbot.model.limits import MINUTE
from tgbot.model.messages.briefing import Briefing, News
from tgbot.model.seat import Reason
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

SUBJECT = "briefing"
# A morning is announced both by this timer and by the clocks of waiting turns.
_SAME_OCCASION = 10 * MINUTE


def hold(work: UnitOfWork, user: int, table_id: str, news: News, until: float) -> None:
    if work.player(user):
        briefing = _briefing(work, user)
        briefing.held[table_id], briefing.due = news, until
        _unlist(work, briefing, table_id)


def caught_up(work: UnitOfWork, user: int, table_id: str, *, seen: bool, settled: bool) -> None:
    """A game's own message has changed. It may have been `seen`, and its turn may be `settled`."""
    if briefing := work.get(Briefing, user):
        if seen:
            briefing.held.pop(table_id, None)
        if settled:
            _unlist(work, briefing, table_id)
        elif table_id in briefing.listed:
            live_messages.refresh(work, user, SUBJECT, "")


def give(work: UnitOfWork, user: int, *, is_reminder: bool = False) -> None:
    """News of one game comes as that game's own message, and news of several as a list."""
    player = work.player(user)
    if player is None:
        return
    briefing = _briefing(work, user)
    briefing.due = permission(player.profile, player.acted_at, work.now).held_until
    if briefing.due or (not briefing.held and work.now - briefing.given < _SAME_OCCASION):
        return
    news: dict[str, News] = {table.id: [] for table in waiting_tables(work, player)} | briefing.held
    seats = [(table, index) for table in work.tables(news) if (index := table.seat_of(user)) is not None]
    briefing.held, briefing.listed, briefing.given, briefing.is_reminder = {}, {}, work.now, is_reminder
    if len(seats) > 1:
        briefing.listed = {table.id: news[table.id] for table, _index in seats}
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
    elif briefing.due and briefing.due <= work.now + 0.001:
        briefing.due = None
        if briefing.held:
            give(work, briefing.id)


def deserves_a_ring(table: Table, index: int) -> bool:
    seat = table.seats[index]
    is_asked = seat.wait is not None and seat.wait.move_at is None
    return is_asked or table.stage == "finished" or table.warned


def forget(work: UnitOfWork, user: int) -> None:
    if briefing := work.get(Briefing, user):
        work.delete(briefing)
        live_messages.refresh(work, user, SUBJECT, "")


def _briefing(work: UnitOfWork, user: int) -> Briefing:
    briefing = work.get(Briefing, user)
    if briefing is None:
        work.add(briefing := Briefing(user))
    return briefing


def _unlist(work: UnitOfWork, briefing: Briefing, table_id: str) -> None:
    if briefing.listed.pop(table_id, None) is not None:
        live_messages.refresh(work, briefing.id, SUBJECT, "")
