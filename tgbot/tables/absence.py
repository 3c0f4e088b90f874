"""When a player does not answer, or cannot."""

from typing import Literal, NamedTuple

from core.moves import Swap
from core.view import view
from tgbot.tables import awake, clock
from tgbot.tables.automatic import stand_in_move
from tgbot.tables.change import Change
from tgbot.tables.limits import DAY, TIMEOUTS_TO_AUTOPILOT
from tgbot.tables.lobby import unseat
from tgbot.tables.players import seats_of, update_profile
from tgbot.tables.refusal import Refusal
from tgbot.tables.table import Table
from tgbot.tables.turns import advance, announce, make_move, turn_page


class Nudged(NamedTuple):
    seat: int
    outcome: Literal["rung", "already", "resting", "onlooker"]
    until: float | None = None


def prompted(change: Change, table_id: str, index: int, token: str) -> None:
    """The prompt was delivered, or cannot be: either way the clock starts."""
    table = change.table(table_id)
    if table and table.seats[index].token == token:
        clock.start(table, table.seats[index], change.now)


def reached(change: Change, table_id: str, index: int, token: str) -> None:
    """A message got through to someone who was thought to have blocked the bot."""
    prompted(change, table_id, index, token)
    if (table := change.table(table_id)) and (user := table.seats[index].user):
        set_reachable(change, user, True)


def time_out(change: Change, table: Table, index: int) -> None:
    seat = table.seats[index]
    while True:
        move = stand_in_move(change, view(table.game, index))
        make_move(change, table, index, move, "timeout")
        if not isinstance(move, Swap):
            break
    seat.timeouts += 1
    if table.has_player(seat.user):
        for player in change.players([seat.user or 0]):
            player.timed_out = True
        if seat.on_autopilot:
            announce(change, table, "autopilot", index)


def nudge(change: Change, table: Table, user: int | None) -> list[Nudged]:
    results = []
    for index, seat in enumerate(table.seats):
        if seat.wait is None or seat.computer or seat.user == user:
            continue
        if not table.live and (until := awake.resting_until(seat.profile, change.now)):
            results.append(Nudged(index, "resting", until))
        elif seat.wait.nudged:
            results.append(Nudged(index, "already"))
        elif table.seat_of(user) is None:
            results.append(Nudged(index, "onlooker"))
        else:
            seat.wait.nudged = True
            turn_page(change, table, index, "nudge")
            results.append(Nudged(index, "rung"))
    return results


def overdue(change: Change, table: Table) -> list[int]:
    """The seats that have kept a table with no clock waiting for a day."""
    if table.clock is not None:
        return []
    for seat in table.seats:
        clock.count_up_to(table, seat, change.now, change.shelf.outages())
    return [
        index
        for index, seat in enumerate(table.seats)
        if seat.wait and seat.wait.elapsed >= DAY and not table.away(seat.profile, change.now)
    ]


def call_time(change: Change, table: Table) -> None:
    """Do by hand what a clock would have done."""
    if not (late := overdue(change, table)):
        raise Refusal("Nobody has kept this table waiting for a day.")
    for index in late:
        time_out(change, table, index)
    advance(change, table)


def set_reachable(change: Change, user: int, reachable: bool) -> None:
    for player in change.players([user]):
        update_profile(change, player, reachable=reachable)


def account_deleted(change: Change, user: int) -> None:
    for player in change.players([user]):
        for table, index in seats_of(change, player):
            seat = table.seats[index]
            if table.stage == "lobby":
                unseat(change, table, player)
            elif table.has_player(user) and not seat.on_autopilot:
                seat.timeouts = TIMEOUTS_TO_AUTOPILOT
                announce(change, table, "account_deleted", index)
                advance(change, table)
