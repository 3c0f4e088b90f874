"""How good a play looks without searching: the sum of its traits, weighed by the state of the game."""

from functools import cache
from itertools import groupby

from core.cards import Cards, Rank, pack, ranks_of
from core.computer.traits import Situation, play_traits
from core.computer.weights import PLAY_MODEL, Circumstances, circumstances, score
from core.rules import Rules

__all__ = ["Situation", "circumstances_of", "judge", "unseen_ranks"]


def judge(rules: Rules, situation: Situation, fitting: bytes) -> dict[tuple[Rank, int], float]:
    """A score for each rank and count that can be played from the fitting ranks. Higher is better."""
    weights = PLAY_MODEL.weights(circumstances_of(rules, situation))
    return {play: score(weights, traits) for play, traits in play_traits(rules, situation, fitting).items()}


def circumstances_of(rules: Rules, situation: Situation) -> Circumstances:
    hand, up, down, pile, stock, rivals, rival_hand, rival_size, rival_ranks, _ = situation
    held = hand or up
    return circumstances(
        stock,
        len(pile),
        len(set(hand)),
        rival_hand,
        rival_face_up=not rival_hand and bool(rival_ranks),
        crowd=rivals > 1,
        picker_leads=rules.after_pickup == "same",
        wilds=len(held) - len(held.translate(None, rules.lookup.wild_ranks)),
        table=len(up) + down,
        rival_table=rival_size - rival_hand,
    )


def unseen_ranks(rules: Rules, visible: Cards) -> bytes:
    """The rest of the pack. To a player with no memory, that includes the burned cards."""
    seen = ranks_of(visible)
    return b"".join([copies[seen.count(copies[0]) :] for copies in _whole_pack(rules.packs, rules.jokers)])


@cache
def _whole_pack(packs: int, jokers: bool) -> list[bytes]:
    """All the copies of each rank."""
    return [bytes(copies) for _, copies in groupby(sorted(ranks_of(pack(packs, jokers))))]
