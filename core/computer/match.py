"""Whole games between computer players."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from core.computer.levels import Level, choose
from core.computer.lowest import snap
from core.engine import apply
from core.events import Event
from core.moves import Move
from core.position import Position, deal
from core.record import Record
from core.rules import Rules
from core.snaps import all_snaps
from core.view import View, view

Chooser: TypeAlias = Callable[[Level, View, Sequence[Event], int], Move]


class Match(NamedTuple):
    record: Record
    end: Position


def play_match(
    rules: Rules, levels: Sequence[Level], seed: int, number: int, chooser: Chooser = choose
) -> Match:
    """Game `number` of a series. Each deal is played once for every rotation of the levels."""
    deal_number, rotation = divmod(number, len(levels))
    seated = [*levels[rotation:], *levels[:rotation]]
    random = Random(f"{seed} {deal_number}")
    position = start = deal(rules, len(seated), random)
    moves: list[tuple[int, Move]] = []
    history: list[Event] = []
    while position.phase != "over":
        if snapping := _first_snap(position):
            seat, move = snapping
        else:
            seat = position.to_act[0]
            move = chooser(seated[seat], view(position, seat), history, random.getrandbits(32))
        position, events = apply(position, seat, move)
        moves.append((seat, move))
        history += events
    return Match(Record(start, tuple(moves), {"players": seated}), position)


def _first_snap(position: Position) -> tuple[int, Move] | None:
    """A snap comes before any other move, and the nearest seat's before the others."""
    for seat, _ in all_snaps(position):
        if play := snap(view(position, seat)):
            return seat, play
    return None
