"""The one implementation of the rules: a position and a move give a new position and what happened."""

from typing import TypeAlias

from core.cards import JOKER, RANK_LETTERS, Cards, Rank, in_order, is_red, ranks_of, take
from core.events import (
    Burned,
    Ended,
    Event,
    Missed,
    Opened,
    PickedUp,
    Played,
    Readied,
    Resigned,
    Reversed,
    Skipped,
    Source,
    Stacked,
    StalemateNear,
    WentOut,
)
from core.legal import fitting_ranks, is_stuck, may_draw, may_pick_up, pickup_takes_face_up
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Resign, Stack, Swap
from core.position import EMPTY_SEAT, Position, Seat
from core.rules import STALEMATE, STALEMATE_WARNING, Rules

Step: TypeAlias = tuple[Position, list[Event]]


class IllegalMove(ValueError):
    """The message names the rule that refuses the move, and never a card."""


def apply(position: Position, who: int, move: Move) -> Step:
    if who != position.turn or isinstance(move, Resign):
        return _out_of_turn(position, who, move)
    seat = position.seats[who]
    if isinstance(move, Play):
        return _play(position, who, seat, move)
    if position.opening is not None:
        raise IllegalMove("the first move must play the opening rank")
    if isinstance(move, Pickup):
        return _pick_up(position, who, seat, move)
    if isinstance(move, Flip):
        return _flip(position, who, seat, move.index)
    if isinstance(move, Draw):
        if not may_draw(position, is_stuck(position, seat)):
            raise IllegalMove(_why_no_draw(position))
        return _turn_over(position, who, seat, position.stock[1:], position.stock[:1], "stock")
    if isinstance(move, Stack):
        return _stack(position, who, seat, move)
    raise IllegalMove("the swap is over")


def next_seat(seats: tuple[Seat, ...], start: int, direction: int) -> int:
    """The nearest seat after `start` that is still in."""
    seat = (start + direction) % len(seats)
    while seats[seat] == EMPTY_SEAT:
        seat = (seat + direction) % len(seats)
    return seat


def _out_of_turn(position: Position, who: int, move: Move) -> Step:
    if position.phase == "over":
        raise IllegalMove("the game is over")
    if who not in position.still_in:
        raise IllegalMove("that seat is not in the game")
    if isinstance(move, Resign):
        return _resign(position, who)
    if position.phase == "play":
        raise IllegalMove("it is not that seat's turn")
    if who in position.ready:
        raise IllegalMove("a player who is ready waits for the others")
    if isinstance(move, Ready):
        return _open_if_ready(position._replace(ready=(*position.ready, who)), [Readied(who)])
    if not isinstance(move, Swap):
        raise IllegalMove("play starts when everyone is ready")
    hand, up, down = position.seats[who]
    if move.hand not in hand or move.up not in up:
        raise IllegalMove("a swap takes one card from the hand and one face-up card")
    giving, taking = bytes([move.hand]), bytes([move.up])
    seat = Seat(in_order(hand.replace(giving, taking, 1)), in_order(up.replace(taking, giving, 1)), down)
    return position._replace(seats=_with(position.seats, who, seat)), []


def _open_if_ready(position: Position, events: list[Event]) -> Step:
    if position.to_act:
        return position, events
    who, rank = _opener(position)
    return position._replace(phase="play", turn=who, opening=rank), [*events, Opened(who, rank)]


def _opener(position: Position) -> tuple[int, Rank | None]:
    held = [(card, who) for who in position.ready for card in position.seats[who].hand]
    if position.rules.opener == "first_seat" or not held:
        return position.still_in[0], None
    lowest = RANK_LETTERS.index(position.rules.opener)
    order = [*range(lowest, JOKER), *range(lowest), JOKER]
    # `min` keeps the first of equals, and `held` is in the order of readiness.
    card, who = min(held, key=lambda pair: (order.index(pair[0] // 4), not is_red(pair[0])))
    return who, card // 4


def _resign(position: Position, who: int) -> Step:
    seats = _with(position.seats, who, EMPTY_SEAT)
    position = position._replace(seats=seats, resigned=(*position.resigned, who), idle=0)
    events: list[Event] = [Resigned(who)]
    if len(position.still_in) == 1:
        return _end(position, events)
    if position.phase == "swap":
        return _open_if_ready(position, events)
    if position.turn == who:
        position = position._replace(turn=next_seat(seats, who, position.direction), opening=None)
    return position, events


def _play(position: Position, who: int, seat: Seat, move: Play) -> Step:
    hand, up, down = seat
    if not (taken := take(hand or up, move.rank, move.count)):
        zone = "hand" if hand else "face-up cards" if up else "face-down cards, which are flipped"
        raise IllegalMove(f"a play must come from the player's {zone}")
    cards, rest = taken
    if not fitting_ranks(position, cards):
        if position.opening is not None:
            raise IllegalMove("the first move must play the opening rank")
        raise IllegalMove("that rank does not fit on the card to beat")
    if not hand:
        return _land(position, who, Seat(hand, rest, down), position.stock, cards, "up")
    hand, stock = _refill(position, rest)
    return _land(position, who, Seat(hand, up, down), stock, cards, "hand")


def _refill(position: Position, hand: Cards) -> tuple[Cards, Cards]:
    stock, short = position.stock, position.rules.deal - len(hand)
    return (in_order(hand + stock[:short]), stock[short:]) if stock and short > 0 else (hand, stock)


def _flip(position: Position, who: int, seat: Seat, index: int) -> Step:
    if seat.hand or seat.up:
        raise IllegalMove("face-down cards wait for the hand and the face-up cards")
    if not 0 <= index < len(seat.down):
        raise IllegalMove("there is no such face-down card")
    rest = Seat(down=seat.down[:index] + seat.down[index + 1 :])
    return _turn_over(position, who, rest, position.stock, seat.down[index : index + 1], "down")


def _turn_over(position: Position, who: int, seat: Seat, stock: Cards, card: Cards, source: Source) -> Step:
    if fitting_ranks(position, card):
        return _land(position, who, seat, stock, card, source)
    seat = Seat(in_order(seat.hand + position.pile + card), seat.up, seat.down)
    return _after_pickup(position, who, seat, stock, True, Missed(who, card[0], source, position.pile))


def _why_no_draw(position: Position) -> str:
    if position.rules.draw == "never":
        return "these rules have no draw"
    return "only a stuck player may draw" if position.stock else "the stock is empty"


def _pick_up(position: Position, who: int, seat: Seat, move: Pickup) -> Step:
    stuck = is_stuck(position, seat)
    if not may_pick_up(position, seat, stuck):
        if not position.pile:
            raise IllegalMove("there is no pile to pick up")
        raise IllegalMove("a stuck player must draw" if stuck else "only a stuck player may pick up")
    face_up, up = b"", seat.up
    if pickup_takes_face_up(position, seat):
        if move.face_up is None or not (taken := take(seat.up, move.face_up, 1)):
            raise IllegalMove("this pickup must name one of the player's face-up ranks")
        face_up, up = taken
    elif move.face_up is not None:
        raise IllegalMove("this pickup takes no face-up card")
    seat = Seat(in_order(seat.hand + position.pile + face_up), up, seat.down)
    event = PickedUp(who, position.pile, face_up)
    return _after_pickup(position, who, seat, position.stock, bool(face_up), event)


def _after_pickup(
    position: Position, who: int, seat: Seat, stock: Cards, progress: bool, event: Event
) -> Step:
    seats, direction, leader = (
        _with(position.seats, who, seat),
        position.direction,
        position.rules.after_pickup,
    )
    turn = who if leader == "same" else next_seat(seats, who, direction if leader == "next" else -direction)
    return _settle(position, seats, stock, b"", turn, direction, progress, [event])


def _stack(position: Position, who: int, seat: Seat, move: Stack) -> Step:
    if not position.rules.stacking:
        raise IllegalMove("these rules have no stacking")
    if move.rank not in ranks_of(seat.up) or not (taken := take(seat.hand, move.rank, move.count)):
        raise IllegalMove("stacking puts hand cards on a face-up card of the same rank")
    cards, rest = taken
    hand, stock = _refill(position, rest)
    seats = _with(position.seats, who, Seat(hand, in_order(seat.up + cards), seat.down))
    return _settle(
        position, seats, stock, position.pile, who, position.direction, True, [Stacked(who, cards)]
    )


def _land(position: Position, who: int, seat: Seat, stock: Cards, cards: Cards, source: Source) -> Step:
    """Cards that fit reach the pile, and their powers act."""
    rules, direction = position.rules, position.direction
    seats, pile = _with(position.seats, who, seat), position.pile + cards
    powers = rules.powers[cards[0] // 4]
    events: list[Event] = [Played(who, cards, source)]
    progress = source != "hand" or len(stock) != len(position.stock)
    again, skips = "again" in powers, 0
    if "burn" in powers or (len(pile) >= 4 and _four_of_a_kind(rules, pile, cards)):
        events.append(Burned(who, pile, "burn" not in powers))
        pile, again, progress = b"", True, True
    elif powers:
        if "reverse" in powers:
            direction = -direction
            events.append(Reversed(direction))
        if "skip" in powers:
            skips = len(cards)
    if seat == EMPTY_SEAT:
        position = position._replace(seats=seats, out=(*position.out, who))
        events.append(WentOut(who, len(position.out)))
        if rules.ending == "first_out" or len(position.still_in) == 1:
            return _end(position._replace(stock=stock, pile=pile, direction=direction, idle=0), events)
        again, progress = False, True
    turn = who if again else next_seat(seats, who, direction)
    if skips:
        skipped: list[int] = []
        while len(skipped) < skips and turn != who and turn not in skipped:
            skipped.append(turn)
            turn = next_seat(seats, turn, direction)
        events.append(Skipped(tuple(skipped)))
    return _settle(position, seats, stock, pile, turn, direction, progress, events)


def _four_of_a_kind(rules: Rules, pile: Cards, played: Cards) -> bool:
    if rules.four == "together":
        return len(played) >= 4
    rank = played[0] // 4
    if rules.four == "through_invisible":
        pile = bytes(card for card in pile if card // 4 == rank or card not in rules.lookup.invisible_cards)
    return ranks_of(pile[-4:]).count(rank) == 4


def _settle(
    before: Position,
    seats: tuple[Seat, ...],
    stock: Cards,
    pile: Cards,
    turn: int,
    direction: int,
    progress: bool,
    events: list[Event],
) -> Step:
    idle = 0 if progress else before.idle + 1
    position = Position(
        before.rules, seats, stock, pile, "play", turn, direction, idle, before.out, before.resigned
    )
    if idle == STALEMATE_WARNING:
        events.append(StalemateNear(STALEMATE - idle))
    return _end(position, events) if idle >= STALEMATE else (position, events)


def _end(position: Position, events: list[Event]) -> Step:
    position = position._replace(phase="over", turn=None, opening=None)
    return position, [*events, Ended(position.places, position.idle >= STALEMATE)]


def _with(seats: tuple[Seat, ...], who: int, seat: Seat) -> tuple[Seat, ...]:
    changed = list(seats)
    changed[who] = seat
    return tuple(changed)
