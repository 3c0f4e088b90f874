"""A recorded game in plain English, with every card on show."""

import json
from collections.abc import Iterator, Sequence
from typing import assert_never

from core import events
from core.cards import Cards, show_card, show_cards, show_rank
from core.moves import Swap
from core.position import Position
from core.presets import write_rules
from core.record import Record, replay
from core.rules import STALEMATE


def narrate(record: Record) -> Iterator[str]:
    names, position = _names(record), record.start
    yield from _start(position, names)
    for number, ((seat, move), step) in enumerate(zip(record.moves, replay(record), strict=True), 1):
        position, happened = step
        lines = [_sentence(event, names) for event in happened]
        if isinstance(move, Swap):
            lines = [f"{names[seat]} put {show_card(move.hand)} face up and took {show_card(move.up)}"]
        yield f"{number:4}. {lines[0]}"
        yield from (f"      {line}" for line in lines[1:])
    if position.phase != "over":
        yield f"Unfinished: waiting for {_listed(position.to_act, names)}"


def _names(record: Record) -> list[str]:
    given = [name.strip() for name in record.extras.get("players") or [""] * len(record.start.seats)]
    return [
        f"Seat {seat}" if not name else name if given.count(name) == 1 else f"{name} (seat {seat})"
        for seat, name in enumerate(given)
    ]


def _start(position: Position, names: list[str]) -> Iterator[str]:
    changes = write_rules(position.rules)
    preset = changes.pop("preset")
    yield ", ".join([f"Rules: {preset}", *(f"{name} {json.dumps(to)}" for name, to in changes.items())])
    for name, (hand, up, down) in zip(names, position.seats, strict=True):
        yield f"{name}: hand {_shown(hand)}, face up {_shown(up)}, face down {_shown(down)}"
    yield f"Stock: {_shown(position.stock)}"
    if position.pile:
        yield f"Pile: {_shown(position.pile)}"


def _sentence(event: events.Event, names: list[str]) -> str:
    match event:
        case events.Readied(seat):
            return f"{names[seat]} is ready"
        case events.Opened(seat, rank):
            return f"{names[seat]} starts" + ("" if rank is None else f" and must play the {show_rank(rank)}")
        case events.Played(seat, cards, _, face_up, drawn) if face_up or drawn:
            held = len(cards) - face_up - drawn
            joined = "from the face-up cards" if face_up else "from the refill"
            return f"{names[seat]} played {show_cards(cards[:held])}, and {show_cards(cards[held:])} {joined}"
        case events.Played(seat, cards, source):
            verb = {"down": "flipped and played", "stock": "drew and played"}.get(source, "played")
            return f"{names[seat]} {verb} {show_cards(cards)}" + " from the face-up cards" * (source == "up")
        case events.Missed(seat, card, source, pile):
            verb = "flipped" if source == "down" else "drew"
            return f"{names[seat]} {verb} {show_card(card)} and picked up {_count(len(pile) + 1)}"
        case events.PickedUp(seat, pile, face_up):
            extra = f" and the face-up {show_cards(face_up)}" if face_up else ""
            return f"{names[seat]} picked up {_count(len(pile))}{extra}"
        case events.Discarded(_, cards):
            return f"{show_cards(cards)} left the game"
        case events.Snapped(seat, interrupted):
            return f"{names[seat]} snapped, on the turn of {names[interrupted]}"
        case events.Stacked(seat, cards):
            return f"{names[seat]} stacked {show_cards(cards)}"
        case events.Burned(_, cards, four_of_a_kind):
            return f"{'Four of a kind' if four_of_a_kind else 'That'} burned {_count(len(cards))}"
        case events.Reversed():
            return "The direction reversed"
        case events.Skipped(seats):
            return f"That skipped {_listed(seats, names)}"
        case events.WentOut(seat, place):
            return f"{names[seat]} went out in place {place}"
        case events.Resigned(seat):
            return f"{names[seat]} resigned"
        case events.StalemateNear(moves_left):
            return f"The game ends in {moves_left} moves unless it makes progress"
        case events.Ended(places, stalemate):
            ending = f"Stalemate after {STALEMATE} moves without progress" if stalemate else "Game over"
            return f"{ending}. Places, best first: {_listed(places, names)}"
    assert_never(event)


def _shown(cards: Cards) -> str:
    return show_cards(cards) or "none"


def _count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


def _listed(seats: Sequence[int], names: list[str]) -> str:
    return ", ".join(names[seat] for seat in seats)
