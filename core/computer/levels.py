"""The computer players by name."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, get_args

from core.cards import Rank
from core.computer.hard import hard
from core.computer.loops import LOOPING, way_out
from core.computer.lowest import lowest
from core.computer.memory import Memory
from core.computer.normal import normal, plan
from core.events import Event
from core.moves import Move
from core.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_LOOP_BUDGETS = {"normal": 100, "hard": 5000}


def choose(level: Level, view: View, history: Sequence[Event], seed: int) -> Move:
    """The next move of the view's seat. Only `hard` reads the history, and only `hard` is slow."""
    if not view.legal and (view.phase != "swap" or view.me is None or view.me in view.ready):
        raise ValueError("the game is not waiting for this seat")
    # A caller that repeats its seed must not make a looping game repeat its choices.
    random = Random(seed + (view.idle << 64))
    if level == "easy":
        return lowest(view, random)
    if view.idle >= LOOPING and len(view.legal) > 1:
        deal = Memory(view, history if level == "hard" else ()).sample(random)
        if move := way_out(deal, _LOOP_BUDGETS[level]):
            return move
    return normal(view, random) if level == "normal" else hard(view, history, random)


def suggest_plan(view: View) -> list[Rank]:
    """The ranks that the seat can play from, in the order in which to try them next turn."""
    return plan(view)
