"""When a player does not answer, or cannot."""

from typing import Literal, NamedTuple

from core.moves import Swap
from core.view import view
from tgbot.actions.actor import Actor, table_for
from tgbot.actions.play.automatic import people_in, stand_in_move
from tgbot.actions.play.ending import hosted_table
from tgbot.actions.play.moves import running_table, seat_at
from tgbot.actions.play.turns import advance, announce, make_move, pause_if_deserted
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import awake, clock, presence
from tgbot.actions.timing.presence import permission
from tgbot.model.events import (
    HandedOver,
    PlayerNudged,
)
from tgbot.model.limits import DAY, TIMEOUTS_TO_AUTOPILOT
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


class Nudged(NamedTuple):
    seat: int
    outcome: Literal["rung", "already", "reminded", "resting", "onlooker", "unreachable"]
    until: float | None = None


def turn_shown(work: UnitOfWork, table_id: str, index: int, token: str) -> None:
    """A front end has shown the turn to its player, or found that it cannot. The clock starts."""
    table = work.table(table_id)
    if table and table.seats[index].token == token:
        clock.start(table, table.seats[index], work.now)


def run_out(work: UnitOfWork, table: Table, index: int) -> None:
    """A live clock runs at night for the sake of whoever is up. Else it pauses for one who was not rung."""
    late, people = table.seats[index], [table.seats[each] for each in people_in(table)]
    if (
        table.live
        and all(seat.on_autopilot or presence.is_asleep(work, seat) for seat in people)
        and not permission(
            late.profile, presence.acted_at(work, late), work.now - (table.clock or 0), live=True
        ).ring
    ):
        for seat in people:
            seat.slept = True
        pause_if_deserted(work, table)
    else:
        _time_out(work, table, index)


def _time_out(work: UnitOfWork, table: Table, index: int) -> None:
    seat = table.seats[index]
    may_ring = presence.ring_again(seat, work.now) or table.live
    while True:
        move = stand_in_move(work, view(table.game, index))
        make_move(work, table, index, move, "timeout")
        if not isinstance(move, Swap):
            break
    seat.timeouts += 1
    if seat.timeouts == TIMEOUTS_TO_AUTOPILOT:
        seat.autopilot_since = work.now
    if table.has_player(seat.user):
        for player in work.players([seat.user or 0]):
            player.timed_out = True
        if seat.on_autopilot:
            announce(work, table, "autopilot", index)
            work.tell(HandedOver(table, index, may_ring))


def nudge(work: UnitOfWork, actor: Actor, table_id: str) -> list[Nudged]:
    """From a group anyone may ask, but only a player makes it ring."""
    table = seat_at(work, actor, table_id)[0] if actor.in_private else running_table(work, actor, table_id)
    results, user = [], actor.user
    for index, seat in enumerate(table.seats):
        if seat.wait is None or seat.computer or seat.user == user:
            continue
        if not seat.profile.reachable:
            results.append(Nudged(index, "unreachable"))
        elif until := _resting_until(work, table, seat):
            results.append(Nudged(index, "resting", until))
        elif seat.wait.nudged:
            results.append(Nudged(index, "already"))
        elif table.seat_of(user) is None:
            results.append(Nudged(index, "onlooker"))
        elif not presence.ring_again(seat, work.now):
            results.append(Nudged(index, "reminded"))
        else:
            seat.wait.nudged = True
            work.tell(PlayerNudged(table, index))
            results.append(Nudged(index, "rung"))
    return results


def _resting_until(work: UnitOfWork, table: Table, seat: TableSeat) -> float | None:
    if not table.live:
        return awake.resting_until(seat.profile, work.now)
    rings = permission(seat.profile, presence.acted_at(work, seat), work.now, live=True).ring
    return None if rings else awake.night_until(seat.profile, work.now)


def overdue(work: UnitOfWork, table: Table) -> list[int]:
    """The seats that have kept a table with no clock waiting for a day."""
    if table.clock is not None:
        return []
    for seat in table.seats:
        clock.count_up_to(table, seat, work.now, work.source.outages())
    return [
        index
        for index, seat in enumerate(table.seats)
        if seat.wait and seat.wait.elapsed >= DAY and not table.away(seat.profile, work.now)
    ]


def call_time(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """Do by hand what a clock would have done."""
    table = table_for(work, actor, table_id)
    # A table by invitation has no admin to turn to when it is the host who keeps it waiting.
    host_is_late = table.home.is_by_invitation and table.seat_of(table.host) in overdue(work, table)
    if not (host_is_late and table.has_player(actor.user)):
        hosted_table(work, actor, table_id)
    if not (late := overdue(work, table)):
        raise Refusal("nobody_overdue")
    for index in late:
        _time_out(work, table, index)
    advance(work, table)
