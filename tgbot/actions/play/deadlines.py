"""What falls due at a table by itself. `Table.due_at` says when."""

from core.moves import Resign
from core.view import view
from tgbot.actions.play import ending
from tgbot.actions.play.absence import run_out
from tgbot.actions.play.automatic import automatic_move, people_in, stand_in_move
from tgbot.actions.play.turns import advance, announce, make_move
from tgbot.actions.timers import when_due
from tgbot.actions.timing import awake, clock, presence
from tgbot.model.events import (
    RemindersDue,
    SeatChanged,
    TableChanged,
)
from tgbot.model.limits import ABANDONED_AFTER, CLOSING_NOTICE, DAY, HOUR, MINUTE
from tgbot.model.seat import Wait
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


@when_due(Table)
def _tick(work: UnitOfWork, table: Table) -> None:
    """Do whatever is due. Running it early, or twice, does nothing."""
    if not table.is_open:
        return
    clock.bring_back(table, work.now)
    if table.stage == "playing":
        before = table.journal
        waits = [seat.wait for seat in table.seats if seat.wait]
        if any(_due(work, wait.brisk_at) or _due(work, wait.plan_at) for wait in waits):
            advance(work, table)
        for index, seat in enumerate(table.seats):
            if seat.wait:
                _tick_seat(work, table, index, seat.wait)
        if table.journal > before or table.resume_at or table.paused:
            advance(work, table)
    if table.is_open and _due(work, table.closing_step):
        _give_up(work, table)


def _tick_seat(work: UnitOfWork, table: Table, index: int, wait: Wait) -> None:
    seat = table.seats[index]
    if _due(work, wait.move_at):
        if forced := automatic_move(work, table, index):
            make_move(work, table, index, forced.move, forced.by)
        else:
            move = stand_in_move(work, view(table.game, index))
            make_move(work, table, index, move, "tap" if seat.computer else "forced")
        return
    if seat.computer:
        return
    if wait.started is None:
        wait.counted_to = work.now
        work.tell(SeatChanged(table, index))
        return
    shown = wait.expires
    if _due(work, wait.morning_at):
        _remind(work, table, index)
    clock.count_up_to(table, seat, work.now, work.source.outages())
    clock.schedule(table, seat)
    if _due(work, wait.expires):
        run_out(work, table, index)
    elif _due(work, wait.remind_at):
        _remind(work, table, index)
    elif shown and wait.expires and abs(wait.expires - shown) >= MINUTE:  # an outage was given back
        work.tell(SeatChanged(table, index))
        work.tell(TableChanged(table))


def _give_up(work: UnitOfWork, table: Table) -> None:
    if table.warned and _time_lost(work, work.now - CLOSING_NOTICE) >= HOUR:
        table.warned = False  # nobody could play, so the notice is given again
    if table.stage == "playing" and table.warned and _has_a_finisher(table):
        _finish_without_the_absent(work, table)
        return
    if table.stage == "lobby" or table.warned:
        ending.close(work, table, "abandoned")
        return
    # However late the warning comes, it leaves its full notice.
    table.warned, table.active = True, work.now + CLOSING_NOTICE - ABANDONED_AFTER
    announce(work, table, "closing", until=work.now + CLOSING_NOTICE)


def _time_lost(work: UnitOfWork, since: float) -> float:
    return work.now - since - awake.between(since, work.now, work.source.outages())


def _has_a_finisher(table: Table) -> bool:
    return table.home.has_result and any(not table.seats[index].computer for index in table.game.out)


def _finish_without_the_absent(work: UnitOfWork, table: Table) -> None:
    """Someone's win must count, though the losers have stopped playing. They are taken to have left."""
    for index in sorted(people_in(table), key=lambda each: -table.game.seats[each].size):
        if table.stage == "playing":
            make_move(work, table, index, Resign(), "tap")
    advance(work, table)


def _due(work: UnitOfWork, time: float | None) -> bool:
    return clock.is_due(time, work.now)


def _remind(work: UnitOfWork, table: Table, index: int) -> None:
    """This seat's morning or reminder is due. Those near it at other tables go with it."""
    user, is_morning, reminded = table.seats[index].user or 0, False, []
    for each, place in [(table, index), *_other_seats(work, table, user)]:
        seat = each.seats[place]
        if (wait := seat.wait) is None:
            continue
        if clock.is_due(wait.morning_at, work.now):
            wait.last_morning, is_morning = work.now + 1, True
            presence.ring_again(seat, work.now)
        if clock.is_due(wait.remind_at, work.now + _early_by(each)):
            wait.reminders += 1
            reminded += (
                [(each, place)] if wait.move_at is None and presence.ring_again(seat, work.now) else []
            )
        clock.schedule(each, seat)
    work.tell(RemindersDue(user, reminded, is_morning))


def _other_seats(work: UnitOfWork, table: Table, user: int) -> list[tuple[Table, int]]:
    """A live game's reminder has to be the prompt itself, so it stands alone."""
    players = [] if table.live else work.players([user])
    seats = (seat for player in players for seat in work.seats_of(player))
    return [(other, index) for other, index in seats if other.id != table.id and not other.live]


def _early_by(table: Table) -> float:
    """How far a reminder may be brought forward."""
    return DAY / 2 if table.clock is None else table.clock / 10
