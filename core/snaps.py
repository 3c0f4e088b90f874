"""Snapping: completing four of a kind out of turn. A seat's snaps depend only on what it can see."""

from core.board import four_of_a_kind
from core.cards import rank_of
from core.legal import PLAYS, playable_ranks
from core.moves import Play
from core.position import Position


def snaps(position: Position, who: int) -> list[Play]:
    """The plays that this seat may make out of turn now, the fewest cards first."""
    rules, pile = position.rules, position.pile
    if not (rules.snap and pile) or position.turn in (None, who):
        return []
    rank = rank_of(pile[-1])
    held = playable_ranks(rules, position.seats[who], pile, position.stock).count(rank)
    return [
        play
        for play in PLAYS[rank][:held]
        if four_of_a_kind(rules, pile + pile[-1:] * play.count, play.count)
    ]


def all_snaps(position: Position) -> list[tuple[int, Play]]:
    """Every seat's snaps, the nearest seat in turn order first. This tells what hands hold: never show it."""
    if not position.rules.snap or position.turn is None:
        return []
    count = len(position.seats)
    order = [(position.turn + step * position.direction) % count for step in range(1, count)]
    return [(who, play) for who in order for play in snaps(position, who)]
