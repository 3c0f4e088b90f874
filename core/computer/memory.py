"""What a player who forgets nothing knows about the hidden cards, and deals that agree with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from core.cards import RANKS, Cards, Rank, first_card, in_order, pack, rank_of, ranks_of
from core.computer.lowest import value
from core.events import Burned, Discarded, Event, Missed, Opened, PickedUp, Played, Snapped, Stacked
from core.position import Position, Seat
from core.view import View

_CARD_OF = bytes(map(first_card, RANKS)).ljust(256)
_PROOF = 3  # open choices


@dataclass
class Hand:
    """Another player's hand, as far as their moves have shown it."""

    known: list[Rank] = field(default_factory=list)
    unknown: list[set[Rank]] = field(default_factory=list)  # what each card is not, the longest held first
    plays_cheapest: bool = True  # taken on trust, until a play shows otherwise
    open_choices: int = 0  # plays after which a known card that fitted was still in the hand

    @property
    def is_simple(self) -> bool:
        """Whether the player has had enough chances to differ from `lowest`, and never has."""
        return self.plays_cheapest and self.open_choices >= _PROOF

    def lose(self, rank: Rank) -> None:
        if rank in self.known:
            self.known.remove(rank)
        elif self.unknown:
            if all(rank in ruled_out for ruled_out in self.unknown):
                self._distrust()
            self.unknown.remove(next(ruled_out for ruled_out in self.unknown if rank not in ruled_out))

    def lacks(self, ranks: set[Rank]) -> None:
        for ruled_out in self.unknown:
            ruled_out |= ranks

    def passed_over(self, ranks: set[Rank]) -> None:
        """The player chose something dearer than any of these ranks."""
        if ranks.intersection(self.known):
            self.deviated()
        if self.plays_cheapest:
            self.lacks(ranks)

    def deviated(self) -> None:
        """The player did something that `lowest` never does."""
        if self.plays_cheapest:
            self._distrust()

    def _distrust(self) -> None:
        self.plays_cheapest = False
        self.unknown = [set() for _ in self.unknown]


class Memory:
    """One seat's knowledge, from its view and the public history. Suits never matter, so it keeps ranks."""

    def __init__(self, view: View, history: Sequence[Event]) -> None:
        self._view, self._rules = view, view.rules
        self._pack = pack(view.rules.packs, view.rules.jokers)
        self._pile = self._burned = b""
        self._stock = 0
        self._forced = False  # the next play, an opening or a snap, says nothing about the rest of the hand
        self.hands = [Hand() for _ in view.seats]
        for event in history:
            self._watch(event)
        for index, (hand, seat) in enumerate(zip(self.hands, view.seats, strict=True)):
            # The view has the last word: a history may start in mid-play, or be missing.
            hand.known = list(ranks_of(view.hand)) if index == view.me else hand.known[: seat.hand]
            missing = seat.hand - len(hand.known)
            hand.unknown = [*hand.unknown, *(set() for _ in range(missing))][:missing]
        unseen = Counter(ranks_of(self._pack))
        unseen.subtract(ranks_of(self._burned + view.pile + b"".join(seat.up for seat in view.seats)))
        unseen.subtract(rank for hand in self.hands for rank in hand.known)
        self.unseen = bytes(unseen.elements())

    def sample(self, random: Random) -> Position:
        """A position that the seat cannot tell from the real one."""
        view, pool = self._view, list(self.unseen)
        hands = [
            hand.known + [_pick(pool, ruled_out, random) for ruled_out in hand.unknown] for hand in self.hands
        ]
        random.shuffle(pool)
        rest, seats = _cards(pool), []
        for hand, seat in zip(hands, view.seats, strict=True):
            seats.append(Seat(in_order(_cards(hand)), _cards(ranks_of(seat.up)), rest[: seat.down]))
            rest = rest[seat.down :]
        return Position(
            view.rules,
            tuple(seats),
            rest[: view.stock],
            _cards(ranks_of(view.pile)),
            "play",
            view.turn,
            view.direction,
            view.idle,
            view.out,
            view.resigned,
        )

    def _watch(self, event: Event) -> None:
        rules = self._rules
        match event:
            case Opened(_, rank):
                self._stock = rules.stock_size(len(self.hands))
                self._forced = rank is not None
                for hand in self.hands:
                    hand.unknown = [set() for _ in range(rules.hand_size)]
            case Snapped():
                self._forced = True
            case Played(seat, cards, source, face_up, drawn):
                if source == "hand":
                    self._stock -= drawn
                    self._played_from(self.hands[seat], cards[: len(cards) - face_up - drawn])
                elif source == "stock":
                    self._drew(self.hands[seat])
                self._pile += cards
                self._forced = False
            case Stacked(seat, cards):
                self._left_hand(self.hands[seat], cards)
                self.hands[seat].deviated()
                self._refill(self.hands[seat])
            case Missed(seat, card, source, pile):
                if source == "stock":
                    self._drew(self.hands[seat])
                self._picked_up(self.hands[seat], pile + bytes([card]))
            case PickedUp(seat, pile, face_up):
                self._did_not_play(self.hands[seat], by_choice=rules.free_pickup)
                self._picked_up(self.hands[seat], pile + face_up)
            case Burned(_, cards) | Discarded(_, cards):
                self._burned += cards
                self._pile = b""

    def _played_from(self, hand: Hand, cards: Cards) -> None:
        rules, rank = self._rules, rank_of(cards[0])
        wild = "wild" in rules.powers[rank]
        self._left_hand(hand, cards)
        if not self._forced:
            fitting = self._fitting()
            hand.open_choices += not fitting.isdisjoint(hand.known)
            cheaper = {other for other in fitting if value(rules, other) < value(rules, rank)}
            hand.passed_over(cheaper if wild else cheaper | {rank})
            if wild and len(cards) > 1:
                hand.deviated()
        self._refill(hand, rank if rules.follow_up and not wild else None)

    def _left_hand(self, hand: Hand, cards: Cards) -> None:
        for rank in ranks_of(cards):
            hand.lose(rank)

    def _refill(self, hand: Hand, followed: Rank | None = None) -> None:
        """A drawn card of the `followed` rank would have gone on the pile."""
        while self._stock > 0 and len(hand.known) + len(hand.unknown) < self._rules.hand_size:
            hand.unknown.append(set() if followed is None else {followed})
            self._stock -= 1

    def _drew(self, hand: Hand) -> None:
        self._did_not_play(hand, by_choice=self._rules.draw == "any_time")
        self._stock -= 1

    def _did_not_play(self, hand: Hand, by_choice: bool) -> None:
        fitting = self._fitting()
        if not self._rules.finish_on_wild and len(hand.known) + len(hand.unknown) == 1:
            fitting -= set(self._rules.lookup.wild_ranks)  # it may be a last card, which could not go
        (hand.passed_over if by_choice else hand.lacks)(fitting)

    def _picked_up(self, hand: Hand, cards: Cards) -> None:
        hand.known += ranks_of(cards)
        self._pile = b""

    def _fitting(self) -> set[Rank]:
        return set(self._rules.fitting(_cards(RANKS), self._pile))


def _cards(ranks: Iterable[Rank]) -> Cards:
    return bytes(ranks).translate(_CARD_OF)


def _pick(pool: list[Rank], ruled_out: set[Rank], random: Random) -> Rank:
    rank = random.choice([rank for rank in pool if rank not in ruled_out] or pool)
    pool.remove(rank)
    return rank
