"""The computer players by name."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, get_args

from core.cards import Rank
from core.computer.lowest import lowest
from core.computer.normal import normal, plan
from core.events import Event
from core.moves import Move
from core.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: View, history: Sequence[Event], seed: int) -> Move:
    """The next move of the view's seat. Only `hard` reads the history, and only `hard` is slow."""
    # A caller that repeats its seed must not make a looping game repeat its choices.
    random = Random(seed + (view.idle << 64))
    if level == "easy":
        return lowest(view, random)
    return normal(view, random)


def suggest_plan(view: View) -> list[Rank]:
    """The ranks that the seat can play from, in the order in which to try them next turn."""
    return plan(view)
