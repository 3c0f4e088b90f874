"""Play for me: starting, changing and stopping a plan.

What takes no token goes on from any state, so nobody loses a race against their own plan.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from core.cards import Rank, ranks_of
from core.view import View, view
from tgbot.actions.actor import Actor
from tgbot.actions.play import planning
from tgbot.actions.play.automatic import may_plan, suggested_plan
from tgbot.actions.play.moves import decision, held_seat, seat_at
from tgbot.actions.play.turns import advance
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    ProfileChanged,
    SeatChanged,
)
from tgbot.model.seat import Plan
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on


def start(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """With the suggested order. A plan that is on already stays as it is."""
    table, index = held_seat(work, actor, table_id)
    if not may_plan(table, index):
        raise Refusal("cannot_plan")
    table.seats[index].plan_stopped = False
    _store(work, table, index, table.seats[index].lasting_plan or suggested_plan(table, index))


def put_next(work: UnitOfWork, actor: Actor, table_id: str, rank: Rank) -> None:
    """First, or straight after the ranks that were put before it."""
    table, index, plan = _running_plan(work, actor, table_id)
    if rank not in planning.held_ranks(view(table.game, index)):
        raise Refusal("rank_not_held")
    _store(work, table, index, planning.with_next_choice(plan, rank))


def undo(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    table, index, plan = _running_plan(work, actor, table_id)
    if not plan.chosen:
        raise Refusal("nothing_to_take_back")
    _store(work, table, index, planning.without_last_choice(plan))


def set_waiting(work: UnitOfWork, actor: Actor, table_id: str, waits: bool) -> None:
    table, index, plan = _running_plan(work, actor, table_id)
    _store(work, table, index, replace(plan, waits=waits))


def _running_plan(work: UnitOfWork, actor: Actor, table_id: str) -> tuple[Table, int, Plan]:
    """With its new ranks taken in, since the player has the whole order before them."""
    table, index = held_seat(work, actor, table_id)
    if (plan := table.seats[index].lasting_plan) is None:
        raise Refusal("no_plan")
    return table, index, planning.with_new_ranks(view(table.game, index), plan)


@on(ProfileChanged)
def _follow_preference(work: UnitOfWork, changed: ProfileChanged) -> None:
    if (at_once := changed.player.profile.plans_at_once) != changed.old.plans_at_once:
        for table, index in work.seats_of(changed.player):
            if plan := table.seats[index].lasting_plan:
                table.seats[index].lasting_plan = replace(plan, waits=not at_once)


def take_order(work: UnitOfWork, actor: Actor, table_id: str, token: str, ranks: Sequence[Rank]) -> None:
    table, index, _mine = _planner(work, actor, table_id, token, ranks)
    _store(work, table, index, Plan(bytes(dict.fromkeys(ranks))))


def amend(work: UnitOfWork, actor: Actor, table_id: str, token: str, ranks: Sequence[Rank] = ()) -> None:
    """Take the new ranks into the plan, and then move these ranks forward."""
    table, index, mine = _planner(work, actor, table_id, token, ranks)
    if (plan := table.seats[index].lasting_plan) is None and not ranks:
        raise Refusal("no_plan")
    plan = planning.with_new_ranks(mine, plan or Plan())
    for rank in ranks:
        plan = planning.with_next_choice(plan, rank)
    _store(work, table, index, plan)


def clear(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    table, index = seat_at(work, actor, table_id)
    if not table.seats[index].has_plan:
        raise Refusal("no_plan")
    table.seats[index].plan, table.seats[index].lasting_plan = b"", None
    table.seats[index].plan_stopped = True
    _show(work, table, index)


def plan_one_turn(work: UnitOfWork, actor: Actor, table_id: str, token: str, ranks: Sequence[Rank]) -> None:
    """Set the ranks to try on the seat's next turn only, or with none, clear them."""
    table, index, mine = _planner(work, actor, table_id, token, ranks)
    wanted = bytes(dict.fromkeys(ranks))
    if not set(wanted) <= set(ranks_of(mine.hand or mine.up)):
        raise Refusal("illegal_move")
    if mine.turn == index and not planning.first_that_fits(mine, wanted):
        raise Refusal("plan_does_not_fit")
    _store(work, table, index, None, wanted)


def _planner(
    work: UnitOfWork, actor: Actor, table_id: str, token: str, ranks: Sequence[Rank]
) -> tuple[Table, int, View]:
    table, index = decision(work, actor, table_id, token)
    mine = view(table.game, index)
    is_swapping = mine.phase == "swap" and index not in mine.ready
    if is_swapping or not set(ranks) <= set(planning.held_ranks(mine)):
        raise Refusal("illegal_move")
    return table, index, mine


def _store(work: UnitOfWork, table: Table, index: int, lasting: Plan | None, one_turn: bytes = b"") -> None:
    seat = table.seats[index]
    seat.lasting_plan, seat.plan, seat.last_own = lasting, one_turn, table.journal - 1
    _show(work, table, index)


def _show(work: UnitOfWork, table: Table, index: int) -> None:
    work.acting_seat = table.id, index
    work.tell(SeatChanged(table, index))
    if table.game.turn == index:
        advance(work, table)
