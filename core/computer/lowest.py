"""`lowest`, the baseline player: it keeps its dearest cards and plays its cheapest."""

from random import Random

from core.cards import RANKS, Card, Rank, rank_of
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Swap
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


def lowest(view: View, random: Random) -> Move:
    if view.phase == "swap":
        return next_swap(view) or Ready()
    rules = view.rules
    if plays := [move for move in view.legal if isinstance(move, Play)]:
        cheapest = min(plays, key=lambda play: (value(rules, play.rank), -play.count))
        return Play(cheapest.rank) if "wild" in rules.powers[cheapest.rank] else cheapest
    if flips := [move for move in view.legal if isinstance(move, Flip)]:
        return random.choice(flips)
    if Draw() in view.legal:
        return Draw()
    pickups = [move for move in view.legal if isinstance(move, Pickup)]
    return min(pickups, key=lambda pickup: value(rules, pickup.face_up or 0))
