"""What each trait of a play is worth. The numbers were fitted to games against `lowest`, then rounded."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple


class Weights(NamedTuple):
    height: float  # how high a plain rank is, from 0 to about 2
    cheapest: float  # the cheapest plain rank that fits
    dearest: float  # no higher plain rank stays behind
    extra: float  # each plain card after the first
    extra_height: float  # the same, times its height
    splits: float  # keeps some of the plain rank back
    reset: float  # spends a wild rank that resets
    lower: float  # spends a wild rank that asks for lower
    burn: float  # spends a wild rank that burns
    other_wild: float  # spends any other wild rank
    extra_wild: float  # each wild card after the first
    last_wild: float  # leaves no wild card
    four: float  # burns with four of a kind
    empties: float  # empties the hand, or the face-up row
    one_rank_left: float  # leaves cards of one rank
    blocks: float  # the chance that the rival cannot answer
    draws_wild: float  # the chance that the rival answers with a wild card
    stuck: float  # the chance of having no answer to the rival's
    rival_clears: float  # the chance that the rival's last face-up cards go
    rival_wins: float  # the chance that the rival goes out


# A trait's weight is its row times the circumstances, which `weights_for` lists in the same order.
# fmt: off
_TABLE: dict[str, tuple[float, ...]] = {
    #                                                                                leads×        crowd×
    #                 always  stock  early   pile     up   down  ranks  rival  leads  early  crowd  early
    "height":        (     0,    -3,   -12,     0,    -7,     0,     0,     0,     0,    -3,     0,     0),
    "cheapest":      (     5,   6.5,     0,    -2,     3,     0,    -2,   7.5,     5,     0,   4.5,     0),
    "dearest":       (  -3.5,     0,    -4,     0,     0,     0,    -3,     0,     0,     0,     0,     0),
    "extra":         (   6.5,   4.5,     0,     6,     0,     0,     3,     0,   2.5,     0,     0,     4),
    "extra_height":  (  -4.5,    -3,   -10,    -3,     0,     0,    -3,     0,     0,     0,     0,     0),
    "splits":        (    -3,     0,     0,     2,     0,     0,     0,     0,     0,     0,    -4,     0),
    "reset":         (  -2.5,    -3,   2.5,     0,     0,    -5,  -2.5,     0,    -3,     0,     0,     0),
    "lower":         (  -9.5,     0,     0,  -3.5,    -6,    -5,    -5,     0,  -5.5,     0,  -4.5,     0),
    "burn":          (  -9.5,     0,   4.5,  -5.5, -18.5,     0,    22,     0,    -6,     0,  -9.5,  -5.5),
    "other_wild":    (  -7.5,     0,     0,  -1.5,     0,     0,    -5,     5,     0,     0,     0,     0),
    "extra_wild":    (     0,    -7,    -2,     0,  -4.5,     3,     0,     0,     0,     0,     0,     0),
    "last_wild":     (  -4.5,   1.5,   8.5,     0,     0,  -3.5,     0,    -3,  -1.5,   7.5,    -6,    -4),
    "four":          (   5.5,     0,     0,     0,     0,     4,     7,     1,     0,     0,   3.5,     0),
    "empties":       (   9.5,   -18,     0,     0,  10.5,   6.5, -12.5,     0,     0,  -4.5,     6,     0),
    "one_rank_left": (     0,    -2,    -2,     0,   7.5,     0,     0,     0,     0,     0,     0,     0),
    "blocks":        (     0,     0,  -8.5,  17.5,  21.5,     0,     0,    -2,    -9,     0,     0,     0),
    "draws_wild":    (     0,     0,    -7,   3.5,  15.5,  -7.5,     6,    -4,     0,     0,     0,     0),
    "stuck":         (   -18,    21,    18,  -8.5, -11.5,  -3.5,     0,     0,     0,  11.5,    -7, -16.5),
    "rival_clears":  (  -9.5,     0,     0,   -22,     0,  -3.5,     0,     6,   4.5,     0,     0,     0),
    "rival_wins":    (   -40,     0,     0,     0,     0,     0,     0,     0,     0,     0,     0,     0),
}
# fmt: on


@lru_cache(maxsize=2048)
def weights_for(
    *,
    stock: int,
    pile: int,
    ranks: int,
    rival_hand: int,
    rival_face_up: bool,
    crowd: bool,
    picker_leads: bool,
) -> Weights:
    """`stock`, `pile` and `rival_hand` count cards, and `ranks` the different ranks in the player's hand."""
    early = stock / 16
    circumstances = (
        1,
        stock > 0,
        early,
        pile / 6,
        rival_face_up,
        not (rival_hand or rival_face_up),  # the rival is down to face-down cards
        (ranks - 3) / 4,
        (rival_hand - 3) / 6,
        picker_leads,
        picker_leads * early,
        crowd,  # more than two players are in
        crowd * early,
    )
    return Weights(**{trait: sum(map(mul, row, circumstances)) for trait, row in _TABLE.items()})
