"""Having a table in view. While a player does, it shows their turns, and their chat is quiet."""

from tgbot.actions.actor import Actor
from tgbot.actions.play.absence import turn_shown
from tgbot.actions.play.moves import is_current
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.model.events import LookedAway
from tgbot.model.limits import MINUTE
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

WATCH_LASTS = 2 * MINUTE  # unless it is renewed, so that a killed worker silences no chat for long
SHOWN_WITHIN = 30  # seconds, or the turn goes to the chat after all


def watch(work: UnitOfWork, actor: Actor, table_id: str, token: str, seen: int) -> None:
    """`token` names the decision on their screen, and `seen` is how far the journal has been shown."""
    table = work.table(table_id)
    if table is None or table.stage == "lobby" or (index := table.seat_of(actor.user)) is None:
        return
    if not table.is_open:  # the chat may have the result at once, since they have seen it
        look_away(work, actor, table_id, seen)
        return
    seat = table.seats[index]
    if seat.wait and seat.wait.started is None:
        if is_current(table, index, token):
            turn_shown(work, table.id, index, seat.token)
        elif work.now > seat.wait.asked + SHOWN_WITHIN:
            _end_watch(work, table, index)
            return
    if seat.watched_until < work.now + WATCH_LASTS / 2:
        seat.watched_until, seat.seen = work.now + WATCH_LASTS, seen


def look_away(work: UnitOfWork, actor: Actor, table_id: str, seen: int) -> None:
    table = work.table(table_id)
    if table and (index := table.seat_of(actor.user)) is not None:
        table.seats[index].seen = seen
        _end_watch(work, table, index)


@when_due(Table)
def _end_lapsed_watches(work: UnitOfWork, table: Table) -> None:
    for index, seat in enumerate(table.seats):
        if is_due(seat.watched_until, work.now):
            _end_watch(work, table, index)


def _end_watch(work: UnitOfWork, table: Table, index: int) -> None:
    if table.seats[index].watched_until:
        table.seats[index].watched_until = 0
        work.tell(LookedAway(table, index))


def last_seen(table: Table, index: int | None) -> int:
    """How much of the journal is no news to this reader: what they saw here, or knew at their last move."""
    if index is None:
        return table.journal
    seat = table.seats[index]
    return max(seat.seen, seat.last_own + (seat.last_own == seat.last_move))


def table_to_watch(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    """Its players may, and its group. One that does not exist is refused in the same words."""
    table = work.table(table_id)
    if table and actor.user in table.users:
        return table
    group = work.group_of(table) if table else None
    if table and (actor.belongs_to(group.id) if group else actor.user in table.former_users):
        return table
    raise Refusal("not_your_table")


def table_to_replay(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    if (table := table_to_watch(work, actor, table_id)).stage != "finished":
        raise Refusal("not_finished")
    return table
