"""What a plan does on a turn, and how it follows the cards. All of it works from the seat's own view."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from core.cards import Cards, Rank, first_card, in_order, ranks_of
from core.computer.levels import suggest_plan
from core.moves import Play
from core.view import View
from tgbot.model.seat import Plan

# Why a plan leaves a turn to its player.
Doubt: TypeAlias = Literal["nothing_fits", "new_rank", "last_card"]


def held_ranks(mine: View) -> list[Rank]:
    return sorted(set(ranks_of(mine.hand + mine.up)))


def suggested_order(mine: View, also: bytes = b"") -> list[Rank]:
    """One order for the hand, the face-up cards and `also` these ranks, as if all were in the hand."""
    absent = bytes(map(first_card, set(also) - set(held_ranks(mine))))
    seats = tuple(seat._replace(up=b"") if at == mine.me else seat for at, seat in enumerate(mine.seats))
    return suggest_plan(mine._replace(hand=in_order(mine.hand + mine.up + absent), seats=seats))


def play_of(mine: View, rank: Rank) -> Play | None:
    """As many cards of a rank as may be played now, or just one if it is wild."""
    plays = [move for move in mine.legal if isinstance(move, Play) and move.rank == rank]
    return plays[0 if "wild" in mine.rules.powers[rank] else -1] if plays else None


def first_that_fits(mine: View, order: bytes) -> Play | None:
    return next((play for rank in order if (play := play_of(mine, rank))), None)


def consult(mine: View, plan: Plan) -> Play | Doubt:
    """On the seat's turn."""
    assert mine.me is not None
    if (play := first_that_fits(mine, plan.order)) is None:
        return "nothing_fits"
    if mine.seats[mine.after(mine.me)].size == 1:
        return "last_card"
    return play if better_new_rank(mine, plan, play) is None else "new_rank"


def better_new_rank(mine: View, plan: Plan, play: Play | None) -> Rank | None:
    """One that fits, and that the suggestion puts before what the plan would play."""
    if not (rivals := [rank for rank in plan.new if play_of(mine, rank)]):
        return None
    best = min([*rivals, *([play.rank] if play else [])], key=suggested_order(mine).index)
    return None if play and best == play.rank else best


def as_played(mine: View, plan: Plan) -> list[Rank]:
    """The held ranks of a plan: those in the hand, and then those that only lie face up."""
    held, in_hand = held_ranks(mine), ranks_of(mine.hand)
    return sorted((rank for rank in plan.order if rank in held), key=lambda rank: rank not in in_hand)


def with_new_ranks(mine: View, plan: Plan) -> Plan:
    """Each goes in ahead of the first planned rank that the suggestion puts after it."""
    order = list(plan.order)
    if missing := set(plan.new) - set(order):
        suggested = suggested_order(mine, also=plan.order)
        for rank in sorted(missing, key=suggested.index):
            later = suggested[suggested.index(rank) :]
            order.insert(next((at for at, each in enumerate(order) if each in later), len(order)), rank)
    return replace(plan, order=bytes(order), new=b"")


def with_next_choice(plan: Plan, rank: Rank) -> Plan:
    """The rank goes straight after those tapped before it. Tapping it again changes nothing."""
    chosen, rest = plan.order[: plan.chosen], plan.order[plan.chosen :]
    if rank in chosen:
        return plan
    order = chosen + bytes([rank]) + rest.replace(bytes([rank]), b"")
    return replace(plan, order=order, chosen=plan.chosen + 1, before=plan.before if chosen else plan.order)


def without_last_choice(plan: Plan) -> Plan:
    kept = plan.order[: plan.chosen - 1]
    order = bytes(dict.fromkeys(kept + plan.before + plan.order))
    return replace(plan, order=order, chosen=len(kept))


def after_move(plan: Plan, old_hand: Cards, hand: Cards, up: Cards) -> Plan:
    """Ranks that have come into the hand are new. One that has been played keeps its place."""
    gained = bytes(card for card in hand if hand.count(card) > old_hand.count(card))
    held = ranks_of(hand + up)
    new = sorted(rank for rank in set(plan.new + ranks_of(gained)) if rank in held)
    return Plan(plan.order, bytes(new), waits=plan.waits)
