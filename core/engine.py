"""The way into the rules: a position and a move give a new position and what happened, or a refusal."""

from typing import TypeAlias

from core.board import Board
from core.cards import JOKER, RANK_LETTERS, Rank, in_order, is_red, rank_of
from core.events import Ended, Event, Opened, Readied, Resigned, StalemateNear
from core.legal import broken_rule
from core.moves import Move, Ready, Resign, Swap
from core.position import EMPTY_SEAT, Position, Seat, next_seat
from core.rules import STALEMATE, STALEMATE_WARNING
from core.snaps import snaps

__all__ = ["IllegalMove", "Step", "apply", "next_seat"]

Step: TypeAlias = tuple[Position, list[Event]]


class IllegalMove(ValueError):
    """The message names the rule that refuses the move, and never a card."""


def apply(position: Position, who: int, move: Move) -> Step:
    if who != position.turn or isinstance(move, Resign):
        if not (position.rules.snap and who in position.still_in and move in snaps(position, who)):
            return _out_of_turn(position, who, move)
    elif rule := broken_rule(position, position.seats[who], move):
        raise IllegalMove(rule)
    events: list[Event] = []
    board = Board(position, events)
    if who != position.turn:
        board.interrupt(who)
    board.make(move)
    position = Position(
        board.rules,
        _with(position.seats, who, Seat._make(board.seats[who])),
        board.stock,
        board.pile,
        "play",
        board.turn,
        board.direction,
        board.idle,
        board.out,
        position.resigned,
    )
    if board.idle == STALEMATE_WARNING:
        events.append(StalemateNear(STALEMATE - board.idle))
    return _end(position, events) if board.over else (position, events)


def _out_of_turn(position: Position, who: int, move: Move) -> Step:
    if position.phase == "over":
        raise IllegalMove("the game is over")
    if who not in position.still_in:
        raise IllegalMove("that seat is not in the game")
    if isinstance(move, Resign):
        return _resign(position, who)
    if position.phase == "play":
        but = ", and a snap is a legal play of the top card's rank that makes four of a kind"
        raise IllegalMove("it is not that seat's turn" + (but if position.rules.snap else ""))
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
    opener, seats = position.rules.opener, position.seats
    face_up = opener == "face_up"
    held = [(card, who) for who in position.ready for card in (seats[who].up if face_up else seats[who].hand)]
    if opener == "first_seat" or not held:
        return position.still_in[0], None
    lowest = RANK_LETTERS.index("3" if face_up else opener)
    order = [*range(lowest, JOKER), *range(lowest), JOKER]
    # `min` keeps the first of equals, and `held` is in the order of readiness.
    if face_up:
        return min(held, key=lambda pair: order.index(rank_of(pair[0])))[1], None
    card, who = min(held, key=lambda pair: (order.index(rank_of(pair[0])), not is_red(pair[0])))
    return who, rank_of(card)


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


def _end(position: Position, events: list[Event]) -> Step:
    position = position._replace(phase="over", turn=None, opening=None)
    return position, [*events, Ended(position.places, position.idle >= STALEMATE)]


def _with(seats: tuple[Seat, ...], who: int, seat: Seat) -> tuple[Seat, ...]:
    changed = list(seats)
    changed[who] = seat
    return tuple(changed)
