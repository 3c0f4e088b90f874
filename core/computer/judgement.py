"""How good a play looks without searching: the sum of its traits, weighed by the state of the game."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from core.board import four_of_a_kind
from core.cards import RANKS, Cards, Rank
from core.computer.weights import Weights, weights_for
from core.position import card_to_beat
from core.rules import Powers, Rules

_WINS = 1000.0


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
    """The ranks from cheap to dear."""

    height: tuple[float, ...]  # by rank: 0 for the lowest plain rank, and about 2 for an ace
    replies: dict[Rank | None, bytes]  # by the rank to beat: what fits, the cheapest first


def judge(rules: Rules, situation: Situation, fitting: bytes) -> dict[tuple[Rank, int], float]:
    """A score for each rank and count that can be played from the fitting ranks. Higher is better."""
    hand, up, down, pile, stock, *_ = situation
    wild_ranks, held = rules.lookup.wild_ranks, hand or up
    weights = weights_for(
        stock=min(stock, 16),
        pile=min(len(pile), 12),
        ranks=min(len(set(hand)), 8),
        rival_hand=min(situation.rival_hand, 12),
        rival_face_up=not situation.rival_hand and bool(situation.rival_ranks),
        crowd=situation.rivals > 1,
        picker_leads=rules.after_pickup == "same",
    )
    order = _order(rules.powers, rules.lookup.unfit_ranks)
    plain = fitting.translate(None, wild_ranks)
    scores = {}
    for rank in dict.fromkeys(fitting):
        copies, height = fitting.count(rank), order.height[rank]
        for count in range(1, copies + 1):
            rest = held.replace(bytes([rank]), b"", count)
            rest_plain = rest.translate(None, wild_ranks)
            if rank in wild_ranks:
                score = _spending(weights, rules, rank) + weights.extra_wild * (count - 1)
                score += weights.last_wild * (rest == rest_plain)
            else:
                score = weights.height * height + weights.cheapest * (rank == plain[0])
                score += (weights.extra + weights.extra_height * height) * (count - 1)
                score += weights.splits * (count < copies)
                score += weights.dearest * (not rest_plain or rest_plain[-1] <= rank)
            if rest:
                score += weights.one_rank_left * (rest[0] == rest[-1])
            else:
                rest = up if hand and not stock else b""
                score += weights.empties if rest or down or stock else _WINS
            scores[rank, count] = score + _outcome(weights, rules, order, situation, rank, count, rest)
    return scores


def _spending(weights: Weights, rules: Rules, rank: Rank) -> float:
    powers = rules.powers[rank]
    if "burn" in powers:
        return weights.burn
    return weights.reset if "reset" in powers else weights.lower if "lower" in powers else weights.other_wild


def _outcome(
    weights: Weights, rules: Rules, order: _Order, situation: Situation, rank: Rank, count: int, rest: bytes
) -> float:
    """The worth of what follows a play, until the player has to play again from `rest`."""
    powers, pile = rules.powers[rank], situation.pile + bytes([rank * 4]) * count
    if four_of_a_kind(rules, pile, count):
        return weights.four
    if "burn" in powers:
        return 0
    top = card_to_beat(rules, pile)
    to_beat = None if top is None else top // 4
    if "again" in powers or ("skip" in powers and count >= situation.rivals):
        return weights.stuck * _chance_stuck(rules, situation, rest, to_beat)
    if "skip" in powers or ("reverse" in powers and situation.rivals > 1):
        return 0  # the rival does not get to answer
    score, blocked = 0.0, 1.0
    for reply, chance in _replies(situation, order.replies[to_beat]):
        blocked -= chance
        copies = situation.rival_ranks.count(reply) or 1
        worth = weights.rival_wins * (copies == situation.rival_size)
        worth += weights.rival_clears * (not situation.rival_hand and copies == len(situation.rival_ranks))
        answer = rules.powers[reply]
        if "wild" in answer:
            worth += weights.draws_wild
        if "burn" not in answer:
            left = to_beat if "invisible" in answer else reply
            worth += weights.stuck * _chance_stuck(rules, situation, rest, left)
        score += chance * worth
    return score + weights.blocks * blocked


def _replies(situation: Situation, fitting: bytes) -> list[tuple[Rank, float]]:
    """The chance of each answer from a rival who plays the cheapest rank that fits."""
    if situation.rival_ranks:
        for rank in fitting:
            if rank in situation.rival_ranks:
                return [(rank, 1.0)]
        return []
    return _blind_replies(situation.unseen, situation.rival_hand or 1, fitting)


@lru_cache(maxsize=256)
def _blind_replies(unseen: bytes, cards: int, fitting: bytes) -> list[tuple[Rank, float]]:
    hands, others = comb(len(unseen), cards), len(unseen)
    replies = []
    for rank in fitting:
        if copies := unseen.count(rank):
            replies.append((rank, (comb(others, cards) - comb(others - copies, cards)) / hands))
            others -= copies
    return replies


def _chance_stuck(rules: Rules, situation: Situation, ranks: bytes, to_beat: Rank | None) -> float:
    if to_beat is None:
        return 0
    unfit = rules.lookup.unfit_ranks[to_beat]
    if ranks:
        return not ranks.translate(None, unfit)
    return 0 if situation.stock else len(unfit) / len(RANKS)


@lru_cache(maxsize=256)
def _order(powers: Powers, unfit_ranks: tuple[bytes, ...]) -> _Order:
    by_value = bytes(sorted(RANKS, key=lambda rank: "wild" in powers[rank]))
    replies: dict[Rank | None, bytes] = {rank: by_value.translate(None, unfit_ranks[rank]) for rank in RANKS}
    return _Order(tuple(by_value.index(rank) / 4 for rank in RANKS), {None: by_value, **replies})
