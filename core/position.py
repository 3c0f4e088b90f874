"""Everything about a game at one moment, secrets included. Show it only through `core.view`."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from core.cards import Card, Cards, Rank, in_order, pack
from core.rules import MAX_SEATS, MIN_SEATS, Rules, RulesError

Phase: TypeAlias = Literal["swap", "play", "over"]


class Seat(NamedTuple):
    """One player's cards. The hand and the face-up cards are kept in order."""

    hand: Cards = b""
    up: Cards = b""
    down: Cards = b""

    @property
    def size(self) -> int:
        return len(self.hand) + len(self.up) + len(self.down)


EMPTY_SEAT = Seat()


class Position(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    stock: Cards = b""  # the next card first
    pile: Cards = b""  # the top card last
    phase: Phase = "swap"
    turn: int | None = None
    direction: int = 1
    idle: int = 0  # moves in a row without progress
    out: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    ready: tuple[int, ...] = ()  # in the order they said so
    opening: Rank | None = None  # the rank that the first move must play

    @property
    def still_in(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat != EMPTY_SEAT]

    @property
    def to_act(self) -> list[int]:
        """The seats that the game is waiting for."""
        if self.phase == "swap":
            return [seat for seat in self.still_in if seat not in self.ready]
        return [] if self.turn is None else [self.turn]

    @property
    def places(self) -> tuple[int, ...]:
        """Best first, and empty until the game is over."""
        if self.phase != "over":
            return ()
        rest = sorted(self.still_in, key=lambda seat: self.seats[seat].size)
        return (*self.out, *rest, *reversed(self.resigned))


def next_seat(seats: Sequence[tuple[Cards, Cards, Cards]], start: int, direction: int) -> int:
    """The nearest seat after `start` that is still in."""
    seat = (start + direction) % len(seats)
    while seats[seat] == EMPTY_SEAT:
        seat = (seat + direction) % len(seats)
    return seat


def card_to_beat(rules: Rules, pile: Cards) -> Card | None:
    """The topmost card that is not invisible."""
    visible = pile.rstrip(rules.lookup.invisible_cards)
    return visible[-1] if visible else None


def deal(rules: Rules, players: int, random: Random) -> Position:
    """Shuffle and deal, adding jokers or packs when the cards are too few."""
    if not MIN_SEATS <= players <= MAX_SEATS:
        raise RulesError(f"a table seats {MIN_SEATS} to {MAX_SEATS}")
    rules = rules.enough_for(players)
    cards = bytearray(pack(rules.packs, rules.jokers))
    random.shuffle(cards)
    ends = list(accumulate([rules.hand_size, rules.deal, rules.deal] * players, initial=0))
    rows = [bytes(cards[start:end]) for start, end in pairwise(ends)]
    seats = tuple(Seat(in_order(rows[i]), in_order(rows[i + 1]), rows[i + 2]) for i in range(0, len(rows), 3))
    return Position(rules, seats, bytes(cards[ends[-1] :][: rules.stock_size(players)]))
