"""What each trait of a play is worth. The numbers were fitted to games against `lowest`, then rounded."""

from functools import lru_cache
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


@lru_cache(maxsize=2048)
def weights_for(
    *, stock: int, pile: int, ranks: int, rival_hand: int, rival_face_up: bool, picker_leads: bool
) -> Weights:
    """`stock`, `pile` and `rival_hand` count cards, and `ranks` the different ranks in the player's hand."""
    has_stock, early, piled = stock > 0, stock / 16, pile / 6
    varied, rival_cards = (ranks - 3) / 4, (rival_hand - 3) / 6
    face_up, face_down = rival_face_up, not (rival_hand or rival_face_up)
    leads, leads_early = picker_leads, picker_leads * early
    return Weights(
        height=-3 * has_stock - 12 * early - 7 * face_up - 3 * leads_early,
        cheapest=5 + 6.5 * has_stock - 2 * piled + 3 * face_up - 2 * varied + 7.5 * rival_cards + 5 * leads,
        dearest=-3.5 - 4 * early - 3 * varied,
        extra=6.5 + 4.5 * has_stock + 6 * piled + 3 * varied + 2.5 * leads,
        extra_height=-4.5 - 3 * has_stock - 10 * early - 3 * piled - 3 * varied,
        splits=-3 + 2 * piled,
        reset=-2.5 - 3 * has_stock + 2.5 * early - 5 * face_down - 2.5 * varied - 3 * leads,
        lower=-9.5 - 3.5 * piled - 6 * face_up - 5 * face_down - 5 * varied - 5.5 * leads,
        burn=-9.5 + 4.5 * early - 5.5 * piled - 18.5 * face_up + 22 * varied - 6 * leads,
        other_wild=-7.5 - 1.5 * piled - 5 * varied + 5 * rival_cards,
        extra_wild=-7 * has_stock - 2 * early - 4.5 * face_up + 3 * face_down,
        last_wild=-4.5
        + 1.5 * has_stock
        + 8.5 * early
        - 3.5 * face_down
        - 3 * rival_cards
        - 1.5 * leads
        + 7.5 * leads_early,
        four=5.5 + 4 * face_down + 7 * varied + 1 * rival_cards,
        empties=9.5 - 18 * has_stock + 10.5 * face_up + 6.5 * face_down - 12.5 * varied - 4.5 * leads_early,
        one_rank_left=-2 * has_stock - 2 * early + 7.5 * face_up,
        blocks=-8.5 * early + 17.5 * piled + 21.5 * face_up - 2 * rival_cards - 9 * leads,
        draws_wild=-7 * early + 3.5 * piled + 15.5 * face_up - 7.5 * face_down + 6 * varied - 4 * rival_cards,
        stuck=-18
        + 21 * has_stock
        + 18 * early
        - 8.5 * piled
        - 11.5 * face_up
        - 3.5 * face_down
        + 11.5 * leads_early,
        rival_clears=-9.5 - 22 * piled - 3.5 * face_down + 6 * rival_cards + 4.5 * leads,
        rival_wins=-40,
    )
