"""The computer players by name."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, get_args

from core.cards import Rank, ranks_of
from core.computer.lowest import lowest, value
from core.events import Event
from core.moves import Move
from core.view import View

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: View, history: Sequence[Event], seed: int) -> Move:
    """The next move of the view's seat. Only `hard` reads the history, and only `hard` is slow."""
    return lowest(view, Random(seed))


def suggest_plan(view: View) -> list[Rank]:
    """The ranks that the seat can play from, in the order in which to try them next turn."""
    return sorted(set(ranks_of(view.hand or view.up)), key=lambda rank: value(view.rules, rank))
