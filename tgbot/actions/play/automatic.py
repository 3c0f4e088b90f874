"""Asking less: which moves the bot makes for a seat, by its plan and its level."""

from typing import NamedTuple

from core.cards import Rank
from core.computer.levels import choose
from core.computer.lowest import next_swap
from core.moves import Flip, Move, Play, Ready
from core.view import View, view
from tgbot.model.journal import By
from tgbot.model.player import Asking
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


class Automatic(NamedTuple):
    move: Move
    by: By
    delayed: bool = False  # made at once, it would tell the table what the seat does not hold


def automatic_move(work: UnitOfWork, table: Table, index: int) -> Automatic | None:
    seat = table.seats[index]
    if seat.computer:
        mine = view(table.game, index)
        if seat.computer == "hard" and len(mine.legal) > 1 and people_in(table):
            return None
        level = "normal" if seat.computer == "hard" else seat.computer
        return Automatic(choose(level, mine, (), work.random.getrandbits(32)), "tap")
    asking = _asking(table, seat.profile.asking)
    stands_in = asking == "autopilot" or table.is_absent(seat, work.now)
    if not stands_in and not seat.plan and asking == "ask":
        return None
    mine = view(table.game, index)
    if planned := planned_play(mine, seat.plan):
        return Automatic(planned, "plan")
    if stands_in:
        return Automatic(stand_in_move(work, mine), "autopilot")
    if asking == "ask" or mine.phase == "swap":
        return None
    # A plan that does not fit ends in "otherwise ask me".
    if asking == "routine" and not seat.plan and (routine := _routine_play(mine)):
        return Automatic(routine, "routine")
    return _forced_move(work, mine)


def people_in(table: Table) -> list[int]:
    """The people who still hold cards."""
    return [index for index in table.game.still_in if not table.seats[index].computer]


def stand_in_move(work: UnitOfWork, mine: View) -> Move:
    if mine.phase == "swap":
        return next_swap(mine) or Ready()
    return choose("normal", mine, (), work.random.getrandbits(32))


def planned_play(mine: View, plan: bytes) -> Play | None:
    """The first rank of the plan that fits."""
    return next((play for rank in plan if (play := plan_step(mine, rank)) in mine.legal), None)


def plan_step(mine: View, rank: Rank) -> Play:
    """All my cards of a rank, or just one if it is wild."""
    held = sum(card // 4 == rank for card in mine.hand or mine.up)
    return Play(rank, 1 if "wild" in mine.rules.powers[rank] else held)


def _asking(table: Table, asking: Asking) -> Asking:
    return "ask" if not table.home.has_clock or (table.live and asking != "autopilot") else asking


def _routine_play(mine: View) -> Play | None:
    assert mine.me is not None
    if not mine.hand or not mine.seats[mine.after(mine.me)].hand:
        return None
    plain = [m.rank for m in mine.legal if isinstance(m, Play) and "wild" not in mine.rules.powers[m.rank]]
    return plan_step(mine, min(plain)) if plain else None


def _forced_move(work: UnitOfWork, mine: View) -> Automatic | None:
    legal = mine.legal
    if all(isinstance(move, Flip) for move in legal):
        # The last card is always the player's own to turn.
        return Automatic(work.random.choice(legal), "forced", delayed=True) if len(legal) > 1 else None
    if len(legal) > 1:
        return None
    return Automatic(legal[0], "forced", delayed=isinstance(legal[0], Play) and bool(mine.hand))
