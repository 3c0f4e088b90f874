"""The gate that secrets pass. Screens and computer players get a view, never the position."""

from typing import NamedTuple

from core.cards import Card, Cards, Rank
from core.legal import legal_moves
from core.moves import Move, Play
from core.position import Phase, Position, card_to_beat
from core.rules import Rules
from core.snaps import snaps


class SeatView(NamedTuple):
    hand: int
    up: Cards  # empty for other seats during the swap, when these cards may yet go into the hand
    down: int
    size: int


class View(NamedTuple):
    rules: Rules
    me: int | None  # None for the public
    hand: Cards
    legal: tuple[Move, ...]  # empty unless it is my turn
    seats: tuple[SeatView, ...]
    stock: int
    pile: Cards
    phase: Phase
    turn: int | None
    direction: int
    idle: int
    out: tuple[int, ...]
    resigned: tuple[int, ...]
    ready: tuple[int, ...]
    opening: Rank | None
    places: tuple[int, ...]
    snaps: tuple[Play, ...] = ()  # what I may play out of turn; never anyone else's

    @property
    def to_beat(self) -> Card | None:
        return card_to_beat(self.rules, self.pile)

    @property
    def up(self) -> Cards:
        """My face-up cards."""
        return b"" if self.me is None else self.seats[self.me].up

    def after(self, seat: int) -> int:
        """The next seat still in, in the direction of play."""
        count = len(self.seats)
        order = ((seat + step * self.direction) % count for step in range(1, count + 1))
        return next(other for other in order if self.seats[other].size)


def view(position: Position, me: int | None = None) -> View:
    """What one seat can see, or with no seat, what anyone can."""
    dealt = position.phase != "swap"
    seats = [
        SeatView(len(hand), up if dealt or index == me else b"", len(down), len(hand) + len(up) + len(down))
        for index, (hand, up, down) in enumerate(position.seats)
    ]
    return View(
        position.rules,
        me,
        b"" if me is None else position.seats[me].hand,
        tuple(legal_moves(position)) if me == position.turn else (),
        tuple(seats),
        len(position.stock),
        position.pile,
        position.phase,
        position.turn,
        position.direction,
        position.idle,
        position.out,
        position.resigned,
        position.ready,
        position.opening,
        position.places if position.turn is None else (),
        tuple(snaps(position, me)) if position.rules.snap and me is not None else (),
    )
