"""Ringing for turns that are waiting: once for a person, however many tables wait for them."""

from tgbot.actions.people.preferences import seats_of
from tgbot.actions.play.turns import send_new_message
from tgbot.actions.timing import clock
from tgbot.model.limits import DAY
from tgbot.model.messages.outgoing import Morning, Reminder
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def ring(work: UnitOfWork, table: Table, index: int) -> None:
    """This seat's morning or reminder is due. Those near it at other tables go with it."""
    user, is_morning, reminded = table.seats[index].user or 0, False, []
    for each, place in [(table, index), *_other_seats(work, table, user)]:
        seat = each.seats[place]
        if (wait := seat.wait) is None:
            continue
        if clock.is_due(wait.morning_at, work.now):
            wait.last_morning, is_morning = work.now + 1, True
        if clock.is_due(wait.remind_at, work.now + _early_by(each)):
            wait.reminders += 1
            reminded += [(each, place)] if wait.move_at is None else []
        clock.schedule(each, seat)
    if is_morning:
        work.send(Morning(chat=user))
    elif len(reminded) > 1:
        work.send(Reminder(chat=user))
    elif reminded:
        send_new_message(work, *reminded[0], "reminder")


def _other_seats(work: UnitOfWork, table: Table, user: int) -> list[tuple[Table, int]]:
    """A live game's reminder has to be the prompt itself, so it stands alone."""
    players = [] if table.live else work.players([user])
    seats = (seat for player in players for seat in seats_of(work, player))
    return [(other, index) for other, index in seats if other.id != table.id and not other.live]


def _early_by(table: Table) -> float:
    """How far a reminder may be brought forward."""
    return DAY / 2 if table.clock is None else table.clock / 10
