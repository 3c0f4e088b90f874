"""When a player does not answer, or cannot."""

from typing import Literal, NamedTuple

from core.moves import Swap
from core.view import view
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.people.preferences import seats_of, update_profile
from tgbot.actions.play.automatic import people_in, stand_in_move
from tgbot.actions.play.turns import advance, announce, make_move, pause_if_deserted, send_new_message
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import awake, clock, presence
from tgbot.actions.timing.disturbance import permission
from tgbot.model.limits import DAY, TIMEOUTS_TO_AUTOPILOT
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


class Nudged(NamedTuple):
    seat: int
    outcome: Literal["rung", "already", "resting", "onlooker", "unreachable"]
    until: float | None = None


def prompted(work: UnitOfWork, table_id: str, index: int, token: str) -> None:
    """The prompt was delivered, or cannot be: either way the clock starts."""
    table = work.table(table_id)
    if table and table.seats[index].token == token:
        clock.start(table, table.seats[index], work.now)


def reached(work: UnitOfWork, table_id: str, index: int, token: str) -> None:
    """A message got through to someone who was thought to have blocked the bot."""
    prompted(work, table_id, index, token)
    if (table := work.table(table_id)) and (user := table.seats[index].user):
        set_reachable(work, user, True)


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


def nudge(work: UnitOfWork, table: Table, user: int | None) -> list[Nudged]:
    results = []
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
        else:
            seat.wait.nudged = True
            send_new_message(work, table, index, "nudge")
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


def call_time(work: UnitOfWork, table: Table) -> None:
    """Do by hand what a clock would have done."""
    if not (late := overdue(work, table)):
        raise Refusal("nobody_overdue")
    for index in late:
        _time_out(work, table, index)
    advance(work, table)


def set_reachable(work: UnitOfWork, user: int, reachable: bool) -> None:
    for player in work.players([user]):
        update_profile(work, player, reachable=reachable)


def account_deleted(work: UnitOfWork, user: int) -> None:
    for player in work.players([user]):
        for table, index in seats_of(work, player):
            seat = table.seats[index]
            if table.stage == "lobby":
                unseat(work, table, player)
            elif table.has_player(user) and not seat.on_autopilot:
                seat.timeouts, seat.autopilot_since = TIMEOUTS_TO_AUTOPILOT, work.now
                announce(work, table, "account_deleted", index)
                advance(work, table)
