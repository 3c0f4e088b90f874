"""What the seat on turn may do. Nothing here depends on a card that the seat cannot see."""

from core.cards import RANKS, Cards, ranks_of
from core.moves import Draw, Flip, Move, Pickup, Play, Stack
from core.position import Position, Seat

# Built once, since searches list moves by the million. Three packs hold twelve of a rank.
_PLAYS = [[Play(rank, count) for count in range(1, 13)] for rank in RANKS]


def fitting_ranks(position: Position, cards: Cards) -> bytes:
    """The rank of each of these cards that may go on the pile now."""
    ranks = ranks_of(cards)
    if position.opening is not None:
        return bytes(rank for rank in ranks if rank == position.opening)
    lookup = position.rules.lookup
    visible = position.pile.rstrip(lookup.invisible_cards)
    return ranks.translate(None, lookup.unfit_ranks[visible[-1] // 4]) if visible else ranks


def is_stuck(position: Position, seat: Seat) -> bool:
    """A player who is down to face-down cards is never stuck: they flip."""
    playable = seat.hand or seat.up
    return bool(playable) and not fitting_ranks(position, playable)


def may_draw(position: Position, stuck: bool) -> bool:
    if not position.stock or position.opening is not None:
        return False
    return position.rules.draw == "any_time" or (stuck and position.rules.draw == "when_stuck")


def may_pick_up(position: Position, seat: Seat, stuck: bool) -> bool:
    if not position.pile or not (seat.hand or seat.up):
        return False
    return position.rules.free_pickup or (stuck and not may_draw(position, stuck))


def pickup_takes_face_up(position: Position, seat: Seat) -> bool:
    return position.rules.pickup_takes_face_up and not seat.hand


def legal_moves(position: Position) -> list[Move]:
    """The moves of the seat on turn, without `resign`. Empty outside play."""
    if position.turn is None:
        return []
    seat = position.seats[position.turn]
    playable = seat.hand or seat.up
    fitting = fitting_ranks(position, playable)
    moves: list[Move] = []
    for rank in dict.fromkeys(fitting):
        moves += _PLAYS[rank][: fitting.count(rank)]
    if not playable:
        moves += map(Flip, range(len(seat.down)))
    stuck = not moves
    if may_draw(position, stuck):
        moves.append(Draw())
    if may_pick_up(position, seat, stuck):
        if pickup_takes_face_up(position, seat):
            moves += map(Pickup, dict.fromkeys(ranks_of(seat.up)))
        else:
            moves.append(Pickup())
    if position.rules.stacking and position.opening is None:
        held = ranks_of(seat.hand)
        for rank in dict.fromkeys(ranks_of(seat.up)):
            moves += (Stack(rank, count + 1) for count in range(held.count(rank)))
    return moves
