"""Asking less: which moves the bot makes for a seat, by its plan, its level and the table's Brisk."""

from math import inf
from typing import NamedTuple

from core.computer.levels import choose
from core.computer.lowest import next_swap
from core.engine import apply
from core.moves import Flip, Move, Play, Ready
from core.position import Position
from core.snaps import all_snaps
from core.view import View, view
from tgbot.actions.play import planning
from tgbot.actions.timing import presence
from tgbot.actions.timing.clock import is_due
from tgbot.model.journal import By
from tgbot.model.limits import HOUR
from tgbot.model.player import Asking
from tgbot.model.seat import Plan, TableSeat, Wait
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

SNAP_WINDOW = 3  # seconds
PLAN_WAITS = HOUR
FORCED_MOVES_TO_LEARN = 3


class Automatic(NamedTuple):
    move: Move
    by: By
    # Its player is asked first. A forced move made at once would tell the table what the seat does not hold.
    delayed: bool = False


def automatic_move(work: UnitOfWork, table: Table, index: int) -> Automatic | None:
    seat = table.seats[index]
    if seat.computer:
        mine = view(table.game, index)
        if seat.computer == "hard" and len(mine.legal) > 1 and people_in(table):
            return None
        level = "normal" if seat.computer == "hard" else seat.computer
        seed = 0 if table.home.is_daily else work.random.getrandbits(32)  # the same answers for everyone
        return Automatic(choose(level, mine, (), seed), "tap")
    asking, has_stand_in = asking_at(table, seat), stands_in(table, seat, work.now)
    if not has_stand_in and not seat.has_plan and asking == "ask":
        return None
    mine = view(table.game, index)
    planned = _planned(mine, seat)
    is_learning = seat.profile.newcomer and seat.forced_taps < FORCED_MOVES_TO_LEARN
    forces = asking != "ask" and mine.phase == "play" and not is_learning
    if isinstance(planned, Play):
        waits = not has_stand_in and _plan_waits(work, table, seat)
        if not (waits and forces and len(mine.legal) == 1):
            return Automatic(planned, "plan", waits)
    if has_stand_in:
        return Automatic(stand_in_move(work, mine), "autopilot")
    # Whoever has made a plan has been promised a question wherever it has doubts.
    if asking == "routine" and not seat.has_plan and (routine := routine_play(mine)):
        return Automatic(routine, "routine")
    if (brisk := brisk_move(table, index, work.now)) and presence.is_asleep(work, seat):
        return Automatic(brisk, "brisk")
    return _forced_move(work, mine) if forces else None


def _plan_waits(work: UnitOfWork, table: Table, seat: TableSeat) -> bool:
    if (
        not (seat.lasting_plan and seat.lasting_plan.waits)
        or table.live
        or table.away(seat.profile, work.now)
    ):
        return False
    return not (seat.wait and is_due(seat.wait.plan_at, work.now)) and not presence.is_asleep(work, seat)


def plan_time(work: UnitOfWork, table: Table, wait: Wait) -> float:
    """When a plan stops waiting. It varies, so that the table cannot tell it from a tap."""
    left = wait.expires - work.now if wait.expires else table.clock or inf
    return work.now + min(PLAN_WAITS, left / 2 / 1.25) * work.random.uniform(0.75, 1.25)


def may_plan(table: Table, index: int) -> bool:
    """Whether Play for me can be switched on. A first game is played by hand."""
    seat, game = table.seats[index], table.game
    if table.stage != "playing" or not table.home.has_clock or seat.computer or seat.profile.newcomer:
        return False
    return (
        index in game.ready if game.phase == "swap" else bool(game.seats[index].hand or game.seats[index].up)
    )


def suggested_plan(table: Table, index: int) -> Plan:
    order = planning.suggested_order(view(table.game, index))
    return Plan(bytes(order), waits=not table.seats[index].profile.plans_at_once)


def has_hints(table: Table, seat: TableSeat) -> bool:
    return table.home.has_hints or (seat.profile.newcomer and not table.home.is_daily)


def with_best_cards_up(table: Table, position: Position) -> Position:
    """A deal, arranged for each person as most would arrange it. They may still change it."""
    for index, seat in enumerate(table.seats):
        while not seat.computer and position.phase == "swap" and (swap := next_swap(view(position, index))):
            position, _events = apply(position, index, swap)
    return position


def asking_at(table: Table, seat: TableSeat) -> Asking:
    """The player's level, as far as this kind of table follows it."""
    asking = seat.profile.asking
    return "ask" if not table.home.has_clock or (table.live and asking != "autopilot") else asking


def stands_in(table: Table, seat: TableSeat, now: float) -> bool:
    return asking_at(table, seat) == "autopilot" or table.is_absent(seat, now) or table.home.is_out_of_time


def is_brisk_for(table: Table, seat: TableSeat, now: float) -> bool:
    """Someone who is away has been told that the game waits."""
    profile = seat.profile
    sleeps = profile.zone is not None and profile.quiet is not None
    return table.terms.brisk and sleeps and asking_at(table, seat) != "ask" and not profile.away_at(now)


def brisk_move(table: Table, index: int, now: float) -> Move | None:
    """What Brisk would do for this seat if its player were asleep."""
    seat = table.seats[index]
    if not is_brisk_for(table, seat, now):
        return None
    mine = view(table.game, index)
    if mine.phase == "play":
        return routine_play(mine)
    has_swapped = seat.last_own >= 0
    return Ready() if has_swapped else next_swap(mine) or Ready()


def people_in(table: Table) -> list[int]:
    """The people who still hold cards."""
    return [index for index in table.game.still_in if not table.seats[index].computer]


def stand_in_move(work: UnitOfWork, mine: View) -> Move:
    if mine.phase == "swap":
        return next_swap(mine) or Ready()
    return choose("normal", mine, (), work.random.getrandbits(32))


def routine_play(mine: View) -> Play | None:
    assert mine.me is not None
    if not mine.hand or not mine.seats[mine.after(mine.me)].hand:
        return None
    plain = [m.rank for m in mine.legal if isinstance(m, Play) and "wild" not in mine.rules.powers[m.rank]]
    return planning.play_of(mine, min(plain)) if plain else None


def _planned(mine: View, seat: TableSeat) -> Play | planning.Doubt | None:
    if seat.plan:
        return planning.first_that_fits(mine, seat.plan) or "nothing_fits"
    plan = seat.lasting_plan
    return planning.consult(mine, plan) if plan and (mine.hand or mine.up) else None


def _forced_move(work: UnitOfWork, mine: View) -> Automatic | None:
    legal = mine.legal
    if all(isinstance(move, Flip) for move in legal):
        # The last card is always the player's own to turn.
        return Automatic(work.random.choice(legal), "forced", delayed=True) if len(legal) > 1 else None
    if len(legal) > 1:
        return None
    return Automatic(legal[0], "forced", delayed=isinstance(legal[0], Play) and bool(mine.hand))


def snap_window_closes(table: Table, now: float) -> float | None:
    """In a live game the bot's own moves wait a moment after each play, or no finger would ever be first."""
    game, closes = table.game, table.active + SNAP_WINDOW
    if not (game.rules.snap and table.live and game.pile) or now > closes - 0.01:
        return None
    watching = (index for index in people_in(table) if not stands_in(table, table.seats[index], now))
    return closes if any(index != game.turn for index in watching) else None


def automatic_snap(table: Table, now: float) -> tuple[int, Automatic] | None:
    """The nearest seat's, with all its cards of the rank. Wild cards are worth keeping."""
    most: dict[int, Play] = dict(all_snaps(table.game))
    for index, play in most.items():
        seat = table.seats[index]
        if "wild" in table.game.rules.powers[play.rank]:
            return None
        if seat.computer:
            return index, Automatic(play, "tap")
        if seat.profile.auto_snap and (not table.live or stands_in(table, seat, now)):
            return index, Automatic(play, "snap")
    return None
