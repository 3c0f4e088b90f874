"""`normal`: a quick judgement of each play, from the view alone."""

from itertools import combinations
from random import Random

from core.cards import Cards, Rank, in_order, ranks_of
from core.computer.judgement import Situation, judge, unseen_ranks
from core.computer.lowest import lowest
from core.computer.traits import Traits, row_traits
from core.computer.weights import SWAP_MODEL, score, swap_circumstances
from core.moves import Move, Play, Ready, Stack, Swap
from core.view import View

PAIR_BONUS = 8  # a released name that nothing here reads: the swap's weights are fitted
RESTLESS = 20  # moves without progress, after which plays are varied more and more
_ORDERLY = 1.5  # a plan goes from low to high, unless a rank scores this much more for each one that it jumps


def normal(view: View, random: Random) -> Move:
    if view.phase == "swap":
        return _next_swap(view) or Ready()
    if len(view.legal) == 1:
        return view.legal[0]
    if stack := stack_of(view):
        return stack
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:
        return lowest(view, random)
    scores = judge(view.rules, situation_of(view), bytes(play.rank for play in plays))
    unrest = max(0, view.idle - RESTLESS)
    return max(plays, key=lambda play: scores[play.rank, play.count] + unrest * random.random())


def plan(view: View) -> list[Rank]:
    """The ranks that the seat plays from, best first, before it knows what it will have to beat."""
    held = ranks_of(view.hand or view.up)
    if not held:
        return []
    rules, ranks = view.rules, sorted(set(held))
    scores = judge(rules, situation_of(view)._replace(pile=b""), held)

    def preference(rank: Rank) -> tuple[bool, float]:
        wild = "wild" in rules.powers[rank]
        return wild, ranks.index(rank) * _ORDERLY - scores[rank, 1 if wild else held.count(rank)]

    return sorted(ranks, key=preference)


def situation_of(view: View) -> Situation:
    assert view.me is not None
    rival = view.seats[view.after(view.me)]
    return Situation(
        hand=ranks_of(view.hand),
        up=ranks_of(view.up),
        down=view.seats[view.me].down,
        pile=view.pile,
        stock=view.stock,
        rivals=len([seat for seat in view.seats if seat.size]) - 1,
        rival_hand=rival.hand,
        rival_size=rival.size,
        rival_ranks=b"" if rival.hand else ranks_of(rival.up),
        unseen=unseen_ranks(view.rules, view.hand + view.pile + b"".join([seat.up for seat in view.seats])),
    )


def rows(view: View) -> dict[Cards, Traits]:
    """The face-up rows that the swap can make, one for each set of ranks. The present one comes first."""
    cards = in_order(view.hand + view.up)
    by_ranks = {ranks_of(view.up): view.up}
    for row in map(bytes, combinations(cards, len(view.up))):
        by_ranks.setdefault(ranks_of(row), row)
    return {
        row: row_traits(view.rules, ranks, _without(ranks_of(cards), ranks))
        for ranks, row in by_ranks.items()
    }


def swap_weights(view: View) -> dict[str, float]:
    return SWAP_MODEL.weights(
        swap_circumstances(view.stock, len(view.seats), view.rules.after_pickup == "same")
    )


def _next_swap(view: View) -> Swap | None:
    """One step towards the best row of face-up cards."""
    weights, traits = swap_weights(view), rows(view)

    def worth(row: Cards) -> tuple[float, bytes]:
        return score(weights, traits[row]), ranks_of(row)

    best, present = ranks_of(max(traits, key=worth)), ranks_of(view.up)
    if best == present:
        return None
    rising, leaving = _without(best, present)[0], _without(present, best)[0]
    return Swap(view.hand[ranks_of(view.hand).index(rising)], view.up[present.index(leaving)])


def _without(cards: Cards, others: Cards) -> Cards:
    for card in others:
        cards = cards.replace(bytes([card]), b"", 1)
    return cards


def stack_of(view: View) -> Stack | None:
    """Plain cards are shed for free by stacking them. Wild ones are of more use in the hand."""
    wild_ranks = view.rules.lookup.wild_ranks
    stacks = [move for move in view.legal if isinstance(move, Stack) and move.rank not in wild_ranks]
    return stacks[-1] if stacks else None
