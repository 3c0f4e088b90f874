"""`normal`: a quick judgement of each play, from the view alone."""

from itertools import combinations
from random import Random

from core.cards import Cards, Rank, in_order, pack, ranks_of
from core.computer.judgement import Situation, judge
from core.computer.lowest import lowest, value
from core.moves import Move, Play, Ready, Stack, Swap
from core.view import View

PAIR_BONUS = 8  # in ranks: face-up cards of one rank leave in one turn
RESTLESS = 14  # moves without progress, after which plays are varied more and more


def normal(view: View, random: Random) -> Move:
    if view.phase == "swap":
        return _next_swap(view) or Ready()
    if len(view.legal) == 1:
        return view.legal[0]
    if stack := _stack(view):
        return stack
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:
        return lowest(view, random)
    scores = judge(view.rules, _situation(view), bytes(play.rank for play in plays))
    unrest = 2 * max(0, view.idle - RESTLESS)
    return max(plays, key=lambda play: scores[play.rank, play.count] + unrest * random.random())


def plan(view: View) -> list[Rank]:
    """The ranks that the seat plays from, best first, before it knows what it will have to beat."""
    held = ranks_of(view.hand or view.up)
    if not held:
        return []
    rules = view.rules
    scores = judge(rules, _situation(view)._replace(pile=b""), held)

    def preference(rank: Rank) -> tuple[bool, float]:
        wild = "wild" in rules.powers[rank]
        return wild, -scores[rank, 1 if wild else held.count(rank)]

    return sorted(set(held), key=preference)


def _situation(view: View) -> Situation:
    assert view.me is not None
    rival = view.seats[view.after(view.me)]
    unseen = ranks_of(pack(view.rules.packs, view.rules.jokers))
    for rank in ranks_of(view.hand + view.pile + b"".join(seat.up for seat in view.seats)):
        unseen = unseen.replace(bytes([rank]), b"", 1)
    return Situation(
        hand=ranks_of(view.hand),
        up=ranks_of(view.up),
        down=view.seats[view.me].down,
        pile=view.pile,
        stock=view.stock,
        rivals=sum(bool(seat.size) for seat in view.seats) - 1,
        rival_hand=rival.hand,
        rival_size=rival.size,
        rival_ranks=b"" if rival.hand else ranks_of(rival.up),
        unseen=unseen,
    )


def _next_swap(view: View) -> Swap | None:
    """One step towards the best row of face-up cards."""
    rules = view.rules

    def worth(row: tuple[int, ...]) -> int:
        ranks = ranks_of(bytes(row))
        plain = ranks.translate(None, rules.lookup.wild_ranks)
        return sum(map(values.__getitem__, ranks)) + PAIR_BONUS * (len(plain) - len(set(plain)))

    by_value = sorted(range(len(rules.powers)), key=lambda rank: value(rules, rank))
    values = {rank: place for place, rank in enumerate(by_value)}
    best = max(combinations(in_order(view.hand + view.up), len(view.up)), key=worth)
    if worth(best) == worth(tuple(view.up)):
        return None
    return Swap(_without(bytes(best), view.up)[0], _without(view.up, bytes(best))[0])


def _without(cards: Cards, others: Cards) -> Cards:
    for card in others:
        cards = cards.replace(bytes([card]), b"", 1)
    return cards


def _stack(view: View) -> Stack | None:
    """Plain cards are shed for free by stacking them. Wild ones are of more use in the hand."""
    wild_ranks = view.rules.lookup.wild_ranks
    stacks = [move for move in view.legal if isinstance(move, Stack) and move.rank not in wild_ranks]
    return stacks[-1] if stacks else None
