"""What the seat on turn may do. Nothing here depends on a card that the seat cannot see."""

from core.cards import RANKS, Cards, ranks_of
from core.moves import Draw, Flip, Move, Pickup, Play, Stack
from core.position import Position, Seat
from core.rules import Rules

# Built once, since every view lists moves. Three packs hold twelve of a rank.
PLAYS = [[Play(rank, count) for count in range(1, 13)] for rank in RANKS]
_OPENING_RULE = "the first move must play the opening rank"


def fitting_ranks(position: Position, cards: Cards) -> bytes:
    """The rank of each of these cards that may go on the pile now."""
    if position.opening is not None:
        return bytes(rank for rank in ranks_of(cards) if rank == position.opening)
    return position.rules.fitting(cards, position.pile)


def playable_ranks(rules: Rules, seat: tuple[Cards, Cards, Cards], pile: Cards, stock: Cards) -> bytes:
    """Each rank that a seat may play on this pile, as many times as it may play it."""
    hand, up, down = seat
    ranks = rules.fitting(hand or up, pile)
    if (rules.finish_on_wild and not rules.across_zones) or not ranks or (hand and stock):
        return ranks
    rank = ranks[0]
    if rules.across_zones and ranks.count(rank) == len(hand):
        ranks += ranks[:1] * ranks_of(up).count(rank)
    goes_out = ranks.count(rank) == len(hand) + len(up) + len(down)
    if goes_out and pile and not rules.finish_on_wild and "wild" in rules.powers[rank]:
        return ranks[1:]
    return ranks


def _playable_now(position: Position, seat: Seat) -> bytes:
    ranks = playable_ranks(position.rules, seat, position.pile, position.stock)
    return ranks if position.opening is None else bytes(rank for rank in ranks if rank == position.opening)


def is_stuck(position: Position, seat: Seat) -> bool:
    """A player who is down to face-down cards is never stuck: they flip."""
    return bool(seat.hand or seat.up) and not _playable_now(position, seat)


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
    """The plays or flips of the seat on turn, then its draw, pickups and stacks. Empty outside play."""
    if position.turn is None:
        return []
    seat = position.seats[position.turn]
    fitting = playable_ranks(position.rules, seat, position.pile, position.stock)
    if position.opening is not None:
        fitting = _playable_now(position, seat)
    moves: list[Move] = []
    for rank in dict.fromkeys(fitting):
        moves += PLAYS[rank][: fitting.count(rank)]
    if not (seat.hand or seat.up):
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


def broken_rule(position: Position, seat: Seat, move: Move) -> str | None:
    """The rule that refuses this move to the seat on turn, or None if the move is legal."""
    if isinstance(move, Play):
        return _against_play(position, seat, move)
    if not isinstance(move, Pickup | Flip | Draw | Stack):
        return "the swap is over"
    if position.opening is not None:
        return _OPENING_RULE
    if isinstance(move, Pickup):
        return _against_pickup(position, seat, move)
    if isinstance(move, Flip):
        return _against_flip(seat, move)
    if isinstance(move, Draw):
        return _against_draw(position, seat)
    return _against_stack(position, seat, move)


def _against_play(position: Position, seat: Seat, move: Play) -> str | None:
    rules = position.rules
    if 0 < move.count <= playable_ranks(rules, seat, position.pile, position.stock).count(move.rank):
        return None if position.opening in (None, move.rank) else _OPENING_RULE
    if not (seat.hand or seat.up):
        return "face-down cards are flipped, not played"
    if not 0 < move.count <= playable_ranks(rules, seat, b"", position.stock).count(move.rank):
        if (
            rules.across_zones
            and seat.hand
            and 0 < move.count <= ranks_of(seat.hand + seat.up).count(move.rank)
        ):
            return "face-up cards join only a whole hand of their rank, once the stock is empty"
        return f"a play must come from the player's {'hand' if seat.hand else 'face-up cards'}"
    if move.rank in fitting_ranks(position, seat.hand or seat.up):
        return "these rules have no going out on a wild card"
    return "that rank does not fit on the card to beat"


def _against_pickup(position: Position, seat: Seat, move: Pickup) -> str | None:
    stuck = is_stuck(position, seat)
    if not may_pick_up(position, seat, stuck):
        if not position.pile:
            return "there is no pile to pick up"
        if not (seat.hand or seat.up):
            return "a player who is down to face-down cards must flip"
        return "a stuck player must draw" if stuck else "only a stuck player may pick up"
    if not pickup_takes_face_up(position, seat):
        return None if move.face_up is None else "this pickup takes no face-up card"
    if move.face_up is None or move.face_up not in ranks_of(seat.up):
        return "this pickup must name one of the player's face-up ranks"
    return None


def _against_flip(seat: Seat, move: Flip) -> str | None:
    if seat.hand or seat.up:
        return "face-down cards wait for the hand and the face-up cards"
    return None if 0 <= move.index < len(seat.down) else "there is no such face-down card"


def _against_draw(position: Position, seat: Seat) -> str | None:
    if may_draw(position, is_stuck(position, seat)):
        return None
    if position.rules.draw == "never":
        return "these rules have no draw"
    return "only a stuck player may draw" if position.stock else "the stock is empty"


def _against_stack(position: Position, seat: Seat, move: Stack) -> str | None:
    if not position.rules.stacking:
        return "these rules have no stacking"
    if move.rank in ranks_of(seat.up) and 0 < move.count <= ranks_of(seat.hand).count(move.rank):
        return None
    return "stacking puts hand cards on a face-up card of the same rank"
