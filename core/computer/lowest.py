"""`lowest`, the baseline player: it keeps its dearest cards and plays its cheapest."""

from random import Random

from core.cards import RANKS, Card, Cards, Rank, rank_of, ranks_of
from core.legal import PLAYS
from core.moves import Flip, Move, Pickup, Play, Ready, Swap
from core.rules import Rules
from core.view import View


def value(rules: Rules, rank: Rank) -> int:
    """Ranks in their order, with the wild ones dearest."""
    return rank + len(RANKS) * ("wild" in rules.powers[rank])


def next_swap(view: View) -> Swap | None:
    """One step towards the dearest cards lying face up."""
    if not view.hand or not view.up:
        return None

    def worth(card: Card) -> int:
        return value(view.rules, rank_of(card))

    dearest, cheapest = max(view.hand, key=worth), min(view.up, key=worth)
    return Swap(dearest, cheapest) if worth(dearest) > worth(cheapest) else None


def cheapest_play(rules: Rules, fitting: bytes) -> tuple[Rank, int]:
    """Of these ranks in order, one for each card: all of the cheapest, or one if it is wild."""
    plain = fitting.translate(None, rules.lookup.wild_ranks)
    return (plain[0], plain.count(plain[0])) if plain else (fitting[0], 1)


def cheapest_rank(rules: Rules, cards: Cards) -> Rank:
    return cheapest_play(rules, ranks_of(cards))[0]


def snap(view: View) -> Play | None:
    """The snap that every level makes: all its cards of a plain rank. Wild ones are kept."""
    if not view.snaps:
        return None
    play = view.snaps[-1]
    return play if "wild" not in view.rules.powers[play.rank] else None


def lowest(view: View, random: Random) -> Move:
    if view.phase == "swap":
        return next_swap(view) or Ready()
    # A rank is listed once for each count that may be played, so once for each card.
    if fitting := bytes([move.rank for move in view.legal if isinstance(move, Play)]):
        rank, count = cheapest_play(view.rules, fitting)
        return PLAYS[rank][count - 1]
    if flips := [move for move in view.legal if isinstance(move, Flip)]:
        return random.choice(flips)
    unable = view.legal[0]  # a draw comes before a pickup
    if isinstance(unable, Pickup) and unable.face_up is not None:
        return Pickup(cheapest_rank(view.rules, view.up))
    return unable
