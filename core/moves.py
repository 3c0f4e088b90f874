"""What a player can do. `str(move)` is its notation, and `parse_move` reads it back."""

from dataclasses import dataclass
from typing import TypeAlias

from core.cards import (
    RANK_LETTERS,
    Card,
    NotationError,
    Rank,
    parse_card,
    parse_rank,
    parse_ranks,
    write_card,
)


@dataclass(frozen=True, slots=True)
class Swap:
    hand: Card
    up: Card

    def __str__(self) -> str:
        return f"swap {write_card(self.hand)} {write_card(self.up)}"


@dataclass(frozen=True, slots=True)
class Ready:
    def __str__(self) -> str:
        return "ready"


@dataclass(frozen=True, slots=True)
class Play:
    rank: Rank
    count: int = 1

    def __str__(self) -> str:
        return f"play {RANK_LETTERS[self.rank] * self.count}"


@dataclass(frozen=True, slots=True)
class Flip:
    index: int

    def __str__(self) -> str:
        return f"flip {self.index}"


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pickup:
    face_up: Rank | None = None

    def __str__(self) -> str:
        return "pickup" if self.face_up is None else f"pickup {RANK_LETTERS[self.face_up]}"


@dataclass(frozen=True, slots=True)
class Stack:
    rank: Rank
    count: int = 1

    def __str__(self) -> str:
        return f"stack {RANK_LETTERS[self.rank] * self.count}"


@dataclass(frozen=True, slots=True)
class Resign:
    def __str__(self) -> str:
        return "resign"


Move: TypeAlias = Swap | Ready | Play | Flip | Draw | Pickup | Stack | Resign

_BARE: dict[str, Move] = {str(move): move for move in (Ready(), Draw(), Pickup(), Resign())}


def parse_move(text: str) -> Move:
    match text.lower().split():
        case [word] if word in _BARE:
            return _BARE[word]
        case ["swap", hand, up]:
            return Swap(parse_card(hand), parse_card(up))
        case ["play" | "stack" as verb, *words] if words:
            ranks = parse_ranks("".join(words))
            if len(set(ranks)) > 1:
                raise NotationError(f"{text!r} mixes ranks: a move takes cards of one rank")
            return (Play if verb == "play" else Stack)(ranks[0], len(ranks))
        case ["flip", index] if index.isdecimal() and len(index) < 4:
            return Flip(int(index))
        case ["pickup", rank]:
            return Pickup(parse_rank(rank))
    raise NotationError(f"{text!r} is not a move: write moves like 'play 77', 'flip 0' or 'pickup'")
