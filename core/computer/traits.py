"""The traits of a play: what it spends, what it leaves, and what is likely to follow it."""

from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

from core.board import four_of_a_kind
from core.cards import RANKS, Cards, Rank, first_card, ranks_of
from core.rules import Powers, Rules

Traits: TypeAlias = dict[str, float]  # by the names in `Weights`; a trait that is left out is 0
RankSet: TypeAlias = int  # one bit for each rank

_NOTHING = len(RANKS)  # stands for the rank to beat when there is none
_BITS = [1 << rank for rank in RANKS]
_ONE = [bytes([rank]) for rank in RANKS]
_HIGHEST = 2.0


class Situation(NamedTuple):
    """What a player weighs. Cards are given by rank, in order. The rival is the next player."""

    hand: bytes
    up: bytes
    down: int
    pile: Cards
    stock: int
    rivals: int
    rival_hand: int
    rival_size: int
    rival_ranks: bytes  # what the rival plays from, or nothing when that is hidden
    unseen: bytes


class _Order(NamedTuple):
    """What the rules make of each rank."""

    height: tuple[float, ...]  # from 0 for the lowest plain rank to 2 for the highest
    kind: tuple[str, ...]  # the trait for spending a wild rank, and empty for a plain one
    replies: tuple[bytes, ...]  # by the rank to beat: what fits, the cheapest first
    fits: tuple[RankSet, ...]  # the same as a set
    misses: tuple[float, ...]  # by the rank to beat: the share of ranks that do not fit
    burning: bytes
    invisible: bytes
    attacking: bytes


class _Answer(NamedTuple):
    """How the rival will answer a card."""

    traits: Traits
    blocked: float
    left: list[tuple[float, Rank]]  # the chance of each rank that the answer may leave to beat
    remaining: RankSet  # the rival's other ranks, where these are known


def play_traits(rules: Rules, situation: Situation, fitting: bytes) -> dict[tuple[Rank, int], Traits]:
    """The traits of each rank and count that can be played. `fitting` has a rank once for each count."""
    turn = _Turn(rules, situation, fitting)
    return {
        (rank, count): turn.traits(rank, count)
        for rank in dict.fromkeys(fitting)
        for count in range(1, fitting.count(rank) + 1)
    }


def row_traits(rules: Rules, row: bytes, hand: bytes) -> Traits:
    """The traits of starting with these ranks face up, and those in the hand."""
    order, wild_ranks = _order(rules.powers, rules.lookup.unfit_ranks), rules.lookup.wild_ranks
    plain, plain_hand = row.translate(None, wild_ranks), hand.translate(None, wild_ranks)
    heights = [order.height[rank] for rank in plain]
    traits: Traits = {
        "heights": sum(heights),
        "bottom": heights[0] if plain else _HIGHEST,
        "top": heights[-1] if len(plain) == len(row) else _HIGHEST,
        "pairs": len(plain) - len(set(plain)),
        "hand_pairs": len(plain_hand) - len(set(plain_hand)),
        "no_wild": len(plain) == len(row),
    }
    for rank in row:
        if kind := order.kind[rank]:
            traits[f"{kind}_up"] = traits.get(f"{kind}_up", 0) + 1
    return traits


class _Turn:
    """What the plays of one turn have in common, worked out once."""

    def __init__(self, rules: Rules, situation: Situation, fitting: bytes) -> None:
        self._rules, self._situation = rules, situation
        self._order = order = _order(rules.powers, rules.lookup.unfit_ranks)
        self._wild = wild = rules.lookup.wild_ranks
        self._held = situation.hand or situation.up
        self._choices = list(dict.fromkeys(fitting.translate(None, wild)))
        self._pile = pile = ranks_of(situation.pile)
        visible = pile.rstrip(order.invisible)
        self._to_beat = visible[-1] if visible else _NOTHING
        taken = pile.translate(None, order.attacking)  # nobody picks these up
        plain = taken.translate(None, wild)
        self._pile_ranks, self._pile_wilds = _set_of(plain), len(taken) - len(plain)
        self._pile_low = _lowness(order, self._pile_ranks)
        self._rival_hand = _set_of(situation.rival_ranks) if situation.rival_hand else 0
        self._answers: dict[Rank, _Answer] = {}

    def traits(self, rank: Rank, count: int) -> Traits:
        situation, heights = self._situation, self._order.height
        rest = self._held.replace(_ONE[rank], b"", count)
        plain = rest.translate(None, self._wild)
        traits = self._spent(rank, count, rest, plain)
        from_hand = bool(situation.hand)
        if not rest:
            traits["empties"] = 1
            if from_hand and not situation.stock:
                # Under `across_zones` the play may have taken face-up cards too.
                rest = situation.up.replace(_ONE[rank], b"", count - len(situation.hand))
                plain, from_hand = rest.translate(None, self._wild), False
            if not (rest or situation.down or situation.stock):
                return {"wins": 1}
        if rest and rest[0] == rest[-1]:
            traits["one_rank_left"] = 1
        if plain:
            traits["low_left"] = _HIGHEST - heights[plain[0]]
            traits["top_left"] = top = heights[plain[-1]]
            if len(plain) == len(rest):
                traits["no_high_left"] = _HIGHEST - top
        elif rest:
            more = situation.down or situation.stock or (from_hand and situation.up)
            traits["only_wild" if more or self._rules.finish_on_wild else "wild_finish"] = 1
        self._add_outcome(traits, rank, count, rest, plain)
        return traits

    def _spent(self, rank: Rank, count: int, rest: bytes, plain: bytes) -> Traits:
        if kind := self._order.kind[rank]:
            return {"wild": 1, kind: 1, "extra_wild": count - 1, "last_wild": rest == plain}
        height = self._order.height[rank]
        traits: Traits = {"height": height, "height_squared": height * height / 2}
        if passed := self._choices.index(rank):
            traits["passes_over"] = passed / 2 if passed < 4 else 2
        else:
            traits["cheapest"] = 1
        if count > 1:
            traits["extra"] = extra = min(count - 1, 3)
            traits["extra_height"] = extra * height
        if rank in rest:
            traits["splits"], traits["splits_height"] = 1, height
        if not plain or plain[-1] <= rank:
            traits["dearest"] = 1
        if self._pile_ranks & _BITS[rank]:
            traits["in_pile"] = 1
        if self._rival_hand & _BITS[rank]:
            traits["rival_has"] = 1
        return traits

    def _add_outcome(self, traits: Traits, rank: Rank, count: int, rest: bytes, plain: bytes) -> None:
        """What follows a play, until the player has to play again from `rest`."""
        rules, order, situation = self._rules, self._order, self._situation
        powers = rules.powers[rank]
        four = count + self._pile.count(rank) >= 4 and four_of_a_kind(
            rules, situation.pile + bytes([first_card(rank)]) * count, count
        )
        if four or "burn" in powers:
            traits["four"] = four
            traits["burns_plain"], traits["burns_low"] = self._pile_ranks.bit_count() / 4, self._pile_low
            traits["leads_low"] = traits.get("low_left", 0)
            return
        to_beat = self._to_beat if "invisible" in powers else rank
        if "again" in powers or ("skip" in powers and count >= situation.rivals):
            answer = _Answer({"again": 1}, 0, [(1.0, to_beat)], 0)
        elif "skip" in powers or ("reverse" in powers and situation.rivals > 1):
            traits["dodges"] = 1
            return
        elif to_beat in self._answers:
            answer = self._answers[to_beat]
        else:
            answer = self._answers[to_beat] = _answer(rules, order, situation, to_beat)
        traits.update(answer.traits)
        ranks, low, wilds = self._pile_with(rank, count)
        if blocked := answer.blocked:
            traits["gives_plain"] = blocked * (ranks & ~self._rival_hand).bit_count() / 4
            traits["gives_low"], traits["gives_wild"] = blocked * low, blocked * wilds
        my_plain = _set_of(plain)
        if stuck := self._add_next_turn(traits, answer, rest, my_plain):
            new = ranks & ~my_plain
            traits["stuck"], traits["takes_wild"] = stuck, stuck * wilds
            traits["takes_plain"] = stuck * new.bit_count() / 4
            traits["takes_low"] = stuck * (low if new == ranks else _lowness(order, new))

    def _pile_with(self, rank: Rank, count: int) -> tuple[RankSet, float, float]:
        """What a pickup would bring after the play: its plain ranks, their lowness, and its wild cards."""
        ranks, low, wilds = self._pile_ranks, self._pile_low, self._pile_wilds
        if rank not in self._order.attacking:
            if self._order.kind[rank]:
                wilds += count
            elif not ranks & _BITS[rank]:
                ranks, low = ranks | _BITS[rank], low + (1 - self._order.height[rank]) / 2
        return ranks, low, wilds / 2 if wilds < 4 else 2

    def _add_next_turn(self, traits: Traits, answer: _Answer, rest: bytes, my_plain: RankSet) -> float:
        """What the player can do about the answer. Returns the chance that it is nothing."""
        order, stock = self._order, self._situation.stock
        fits, heights, mine = order.fits, order.height, _set_of(rest)
        unknown = max(0, min(stock, self._rules.hand_size - len(rest))) if stock else int(not rest)
        stuck = next_low = 0.0
        for chance, to_beat in answer.left:
            if plain := fits[to_beat] & my_plain:
                next_low += chance * (_HIGHEST - heights[(plain & -plain).bit_length() - 1])
            elif not fits[to_beat] & mine:
                stuck += chance * order.misses[to_beat] ** unknown
        traits["next_low"] = next_low
        if answer.remaining and answer.left:
            fitting = fits[answer.left[0][1]]
            for rank in rest:
                if fitting & _BITS[rank] and not fits[rank] & answer.remaining:
                    traits["blocks_next"] = 1
        return stuck


def _answer(rules: Rules, order: _Order, situation: Situation, to_beat: Rank) -> _Answer:
    """The answer of a rival who plays the cheapest rank that fits."""
    if situation.rival_ranks:
        return _known_answer(rules, order, situation, to_beat)
    unseen, kinds, heights = situation.unseen, order.kind, order.height
    others = len(unseen)
    lacks = _chances_to_lack(others, situation.rival_hand or 1)
    blocked, wild, burns, low, left = 1.0, 0.0, 0.0, 0.0, []
    for reply in order.replies[to_beat]:
        others -= unseen.count(reply)
        if chance := blocked - lacks[others]:
            blocked = lacks[others]
            if kinds[reply]:
                wild += chance
            else:
                low += chance * (_HIGHEST - heights[reply])
            if reply in order.burning:
                burns += chance
            else:
                left.append((chance, to_beat if reply in order.invisible else reply))
    traits = {
        "blocks": blocked,
        "surely_blocks": blocked * blocked,
        "draws_wild": wild,
        "draws_burn": burns,
        "rival_sheds_low": low,
    }
    if situation.rival_hand <= 1:
        traits["rival_wins" if situation.rival_size == 1 else "rival_clears"] = 1 - blocked
    return _Answer(traits, blocked, left, 0)


def _known_answer(rules: Rules, order: _Order, situation: Situation, to_beat: Rank) -> _Answer:
    known = situation.rival_ranks
    for reply in order.replies[to_beat]:
        if reply in known and (situation.rival_size > 1 or rules.finish_on_wild or not order.kind[reply]):
            break
    else:
        return _Answer({"blocks": 1, "surely_blocks": 1}, 1, [], 0)
    traits: Traits = (
        {"draws_wild": 1} if order.kind[reply] else {"rival_sheds_low": _HIGHEST - order.height[reply]}
    )
    if known[0] == known[-1]:
        traits["rival_clears"], traits["rival_wins"] = 1, len(known) == situation.rival_size
    if reply in order.burning:
        traits["draws_burn"] = 1
        return _Answer(traits, 0, [], 0)
    left = to_beat if reply in order.invisible else reply
    return _Answer(traits, 0, [(1.0, left)], _set_of(known) & ~_BITS[reply])


def _lowness(order: _Order, ranks: RankSet) -> float:
    """Above 0 for plain ranks that are mostly low, and so a burden to whoever picks them up."""
    total = 0.0
    while ranks:
        total += 1 - order.height[(ranks & -ranks).bit_length() - 1]
        ranks &= ranks - 1
    return total / 2


@lru_cache(maxsize=256)
def _chances_to_lack(unseen: int, cards: int) -> list[float]:
    """By n: the chance that a hand of so many cards is all from a given n of the unseen ones."""
    cards = min(cards, unseen)
    return [comb(others, cards) / comb(unseen, cards) for others in range(unseen + 1)]


def _set_of(ranks: bytes) -> RankSet:
    found = 0
    for rank in ranks:
        found |= _BITS[rank]
    return found


@lru_cache(maxsize=256)
def _order(powers: Powers, unfit_ranks: tuple[bytes, ...]) -> _Order:
    by_value = bytes(sorted(RANKS, key=lambda rank: "wild" in powers[rank]))
    steps = max(1, sum("wild" not in own for own in powers) - 1)
    replies = (*(by_value.translate(None, unfit) for unfit in unfit_ranks), by_value)
    return _Order(
        height=tuple(_HIGHEST * by_value.index(rank) / steps for rank in RANKS),
        kind=tuple(
            next((kind for kind in ("burn", "reset", "lower", "attack") if kind in own), "other_wild")
            if "wild" in own
            else ""
            for own in powers
        ),
        replies=replies,
        fits=tuple(map(_set_of, replies)),
        misses=tuple(1 - len(fitting) / len(RANKS) for fitting in replies),
        burning=bytes(rank for rank in RANKS if "burn" in powers[rank]),
        invisible=bytes(rank for rank in RANKS if "invisible" in powers[rank]),
        attacking=bytes(rank for rank in RANKS if "attack" in powers[rank]),
    )
