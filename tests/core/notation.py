"""Positions and moves in the short notation."""

import json

from core.cards import write_cards
from core.engine import apply
from core.legal import legal_moves
from core.moves import parse_move
from core.record import read_record

BYSTANDERS = ("Jh Qh // Ah", "Jd Qd // Ad", "Js Qs // As")


def document(*seats, moves=(), rules="sevens", stock="", pile="", turn=0, direction=1, **options):
    """A record. A seat is "hand / face up / face down"; `turn=None` starts with the swap."""
    rows = [dict(zip(("hand", "up", "down"), seat.split("/"), strict=False)) for seat in seats]
    start = {"seats": rows, "stock": stock, "pile": pile, "turn": turn, "direction": direction}
    return {"format": 1, "rules": {"preset": rules, **options}, "start": start, "moves": list(moves)}


def position(*seats, **details):
    return read_record(json.dumps(document(*seats, **details)).encode()).start


def table(mine, others=2, **details):
    """My seat, and others whose cards do not matter."""
    return position(mine, *BYSTANDERS[:others], **details)


def story(start, *moves):
    """The position and all the events after these moves. A move with no seat is by the seat on turn."""
    history = []
    for text in moves:
        seat, move = (int(text[0]), text[2:]) if text[0].isdigit() else (start.turn, text)
        start, events = apply(start, seat, parse_move(move))
        history += events
    return start, history


def after(start, *moves):
    return story(start, *moves)[0]


def legal(at):
    return ", ".join(map(str, legal_moves(at)))


def cards(at, seat=0):
    return " / ".join(map(write_cards, at.seats[seat])).strip()
