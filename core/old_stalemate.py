"""The first release's stalemate rule, which its records still need.

It took any change to the face-up cards for progress, even with stacking. So it let some games go on
past the move where they end today.
"""

from collections.abc import Iterable, Iterator, Sequence

from core.engine import IllegalMove, Step, apply
from core.moves import Move
from core.position import Position
from core.rules import STALEMATE


def outlasts_stalemate(start: Position, moves: Iterable[tuple[int, Move]]) -> bool:
    """Whether moves follow a stalemate that the first release may not have called."""
    if not start.rules.stacking:
        return False
    position = start
    try:
        for seat, move in moves:
            position, _ = apply(position, seat, move)
    except IllegalMove:
        return position.idle >= STALEMATE
    return False


def ends_by_old_rule(start: Position, moves: Iterable[tuple[int, Move]]) -> bool:
    position = start
    try:
        for seat, move in moves:
            position, _ = _apply_old_rule(position, seat, move)
    except IllegalMove:
        pass
    return position.phase == "over"


def old_steps(start: Position, moves: Sequence[tuple[int, Move]]) -> Iterator[Step]:
    """Today's rule judges the last move, since a game may have begun before an upgrade and ended after it."""
    position, idle = start, start.idle
    for seat, move in moves[:-1]:
        idle = idle + 1 if apply(position._replace(idle=0), seat, move)[0].idle else 0
        position, events = _apply_old_rule(position, seat, move)
        yield position, events
    yield apply(position._replace(idle=idle), *moves[-1])


def _apply_old_rule(position: Position, seat: int, move: Move) -> Step:
    following, events = apply(position._replace(idle=0), seat, move)
    if following.seats[seat].up != position.seats[seat].up:
        return following._replace(idle=0), events
    return apply(position, seat, move)
