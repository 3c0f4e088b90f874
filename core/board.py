"""What each move of the play does. `core.engine` checks a move first; a search brings only legal ones."""

from bisect import bisect_left

from core.cards import RANK_OF, RANKS, Cards, Rank, first_card, in_order, rank_of, ranks_of
from core.events import (
    Burned,
    Discarded,
    Event,
    Missed,
    PickedUp,
    Played,
    Reversed,
    Skipped,
    Snapped,
    Source,
    Stacked,
    WentOut,
)
from core.legal import playable_ranks
from core.moves import Draw, Flip, Move, Pickup, Play, Stack
from core.position import EMPTY_SEAT, Position, Seat, next_seat
from core.rules import STALEMATE, Rules

_FIRST_CARD = bytes(map(first_card, RANKS))


class Board:
    """A working copy of a position in play, changed in place. Given a list, it adds what happens to it."""

    __slots__ = ("decided", "direction", "events", "idle", "out", "pile", "rules", "seats", "stock", "turn")

    def __init__(self, position: Position, events: list[Event] | None = None) -> None:
        assert position.turn is not None
        self.rules = position.rules
        self.seats: list[tuple[Cards, Cards, Cards]] = list(position.seats)
        self.stock = position.stock
        self.pile = position.pile
        self.turn = position.turn
        self.direction = position.direction
        self.idle = position.idle
        self.out = position.out
        self.decided = False
        self.events = events

    @property
    def over(self) -> bool:
        return self.decided or self.idle >= STALEMATE

    def position(self) -> Position:
        """A frozen copy to search on from. Only `core.engine` ends a game, and knows who resigned."""
        seats = tuple(map(Seat._make, self.seats))
        return Position(
            self.rules, seats, self.stock, self.pile, "play", self.turn, self.direction, self.idle, self.out
        )

    def playable(self) -> bytes:
        """The rank of each card that the seat on turn may play."""
        return playable_ranks(self.rules, self.seats[self.turn], self.pile, self.stock)

    def interrupt(self, who: int) -> None:
        """Give the turn to a seat that is about to snap."""
        if self.events is not None:
            self.events.append(Snapped(who, self.turn))
        self.turn = who

    def make(self, move: Move) -> None:
        if isinstance(move, Play):
            self.play(move.rank, move.count)
        elif isinstance(move, Pickup):
            self.pick_up(move.face_up)
        elif isinstance(move, Flip):
            self.flip(move.index)
        elif isinstance(move, Draw):
            self.draw()
        else:
            assert isinstance(move, Stack)
            self.stack(move.rank, move.count)

    def play(self, rank: Rank, count: int) -> None:
        hand, up, down = self.seats[self.turn]
        self.idle += 1
        if not hand:
            cards, up = self._take_face_up(up, rank, count)
            self.seats[self.turn] = hand, up, down
            self._land(cards, "up")
        elif count > len(hand):
            cards, up = self._take_face_up(up, rank, count - len(hand))
            self.seats[self.turn] = b"", up, down
            self._land(hand + cards, "hand", face_up=len(cards))
        else:
            cards, hand = _split(hand, rank, count)
            drawn = 0
            if self.stock:
                if self.rules.follow_up and "wild" not in self.rules.powers[rank]:
                    cards += self._draw_matches(rank, self.rules.hand_size - len(hand))
                    drawn = len(cards) - count
                hand = self._refill(hand)
            self.seats[self.turn] = hand, up, down
            self._land(cards, "hand", 0, drawn)

    def flip(self, index: int) -> None:
        hand, up, down = self.seats[self.turn]
        self.seats[self.turn] = hand, up, down[:index] + down[index + 1 :]
        self._turn_over(down[index : index + 1], "down")

    def draw(self) -> None:
        card, self.stock = self.stock[:1], self.stock[1:]
        self._turn_over(card, "stock")

    def pick_up(self, face_up: Rank | None = None) -> None:
        self.idle += 1
        card = b""
        if face_up is not None:
            hand, up, down = self.seats[self.turn]
            card, up = self._take_face_up(up, face_up, 1)
            self.seats[self.turn] = hand, up, down
        if self.events is not None:
            self.events.append(PickedUp(self.turn, self._pile_to_take(), card))
        self._take_pile(card)

    def stack(self, rank: Rank, count: int) -> None:
        self.idle += 1
        hand, up, down = self.seats[self.turn]
        cards, hand = _split(hand, rank, count)
        self.seats[self.turn] = self._refill(hand), in_order(up + cards), down
        if self.events is not None:
            self.events.append(Stacked(self.turn, cards))

    def _take_face_up(self, up: Cards, rank: Rank, count: int) -> tuple[Cards, Cards]:
        # With stacking this is no progress: a card can be stacked and taken back for ever.
        if not self.rules.stacking:
            self.idle = 0
        return _split(up, rank, count)

    def _draw_matches(self, rank: Rank, short: int) -> Cards:
        """Take out of the stock each card of this rank that a refill of `short` cards would meet."""
        matches, others, rest = b"", b"", self.stock
        while rest and len(others) < short:
            if rank_of(rest[0]) == rank:
                matches, self.idle = matches + rest[:1], 0
            else:
                others += rest[:1]
            rest = rest[1:]
        self.stock = others + rest
        return matches

    def _refill(self, hand: Cards) -> Cards:
        short = self.rules.hand_size - len(hand)
        if short <= 0 or not self.stock:
            return hand
        self.idle = 0
        drawn, self.stock = self.stock[:short], self.stock[short:]
        return in_order(hand + drawn)

    def _turn_over(self, card: Cards, source: Source) -> None:
        self.idle = 0
        if self.rules.fitting(card, self.pile) and (
            self.rules.finish_on_wild or not self._ends_on_wild(card)
        ):
            self._land(card, source)
            return
        if self.events is not None:
            self.events.append(Missed(self.turn, card[0], source, self._pile_to_take()))
        self._take_pile(card)

    def _ends_on_wild(self, card: Cards) -> bool:
        is_last = self.seats[self.turn] == EMPTY_SEAT
        return is_last and bool(self.pile) and "wild" in self.rules.powers[rank_of(card[0])]

    def _pile_to_take(self) -> Cards:
        return self.pile.translate(None, self.rules.attack_cards)

    def _discard_attacks(self) -> None:
        if attacks := bytes(card for card in self.pile if card in self.rules.attack_cards):
            self.pile, self.idle = self._pile_to_take(), 0
            if self.events is not None:
                self.events.append(Discarded(self.turn, attacks))

    def _take_pile(self, extra: Cards) -> None:
        if self.rules.attack_cards:
            self._discard_attacks()
        hand, up, down = self.seats[self.turn]
        self.seats[self.turn] = in_order(hand + self.pile + extra), up, down
        self.pile = b""
        if (leader := self.rules.after_pickup) != "same":
            self.turn = next_seat(self.seats, self.turn, self.direction * (1 if leader == "next" else -1))

    def _land(self, cards: Cards, source: Source, face_up: int = 0, drawn: int = 0) -> None:
        """Cards that fit reach the pile, and their powers act."""
        who, events, powers = self.turn, self.events, self.rules.powers[RANK_OF[cards[0]]]
        pile = self.pile = self.pile + cards
        if events is not None:
            events.append(Played(who, cards, source, face_up, drawn))
        again, skips = False, 0
        if "burn" in powers or (len(pile) >= 4 and four_of_a_kind(self.rules, pile, len(cards))):
            self.pile, self.idle, again = b"", 0, True
            if events is not None:
                events.append(Burned(who, pile, "burn" not in powers))
        elif powers:
            again, skips = "again" in powers, len(cards) if "skip" in powers else 0
            if "reverse" in powers:
                self.direction = -self.direction
                if events is not None:
                    events.append(Reversed(self.direction))
        if self.seats[who] == EMPTY_SEAT:
            self._go_out()
        elif again:
            return
        self.turn = next_seat(self.seats, who, self.direction)
        if skips and not self.decided:
            self._skip(who, skips)

    def _go_out(self) -> None:
        self.idle = 0
        self.out += (self.turn,)
        still_in = len(self.seats) - self.seats.count(EMPTY_SEAT)
        self.decided = self.rules.ending == "first_out" or still_in == 1
        if self.events is not None:
            self.events.append(WentOut(self.turn, len(self.out)))

    def _skip(self, who: int, count: int) -> None:
        skipped: list[int] = []
        while len(skipped) < count and self.turn != who and self.turn not in skipped:
            skipped.append(self.turn)
            self.turn = next_seat(self.seats, self.turn, self.direction)
        if self.events is not None:
            self.events.append(Skipped(tuple(skipped)))


def four_of_a_kind(rules: Rules, pile: Cards, played: int) -> bool:
    """Whether the cards just played on top of this pile make a four that burns it."""
    if played >= 4 or rules.four == "together":
        return played >= 4
    rank = RANK_OF[pile[-1]]
    if rules.four == "through_invisible":
        pile = bytes(
            card for card in pile if RANK_OF[card] == rank or card not in rules.lookup.invisible_cards
        )
    return len(pile) >= 4 and RANK_OF[pile[-4]] == rank and ranks_of(pile[-4:]).count(rank) == 4


def _split(cards: Cards, rank: Rank, count: int) -> tuple[Cards, Cards]:
    """The first `count` of a rank among ordered cards, and the rest."""
    first = bisect_left(cards, _FIRST_CARD[rank])
    return cards[first : first + count], cards[:first] + cards[first + count :]
