"""What happened. No event names a card that the whole table has not seen, so any of them may be shown."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from core.cards import Card, Cards, Rank

Source: TypeAlias = Literal["hand", "up", "down", "stock"]


@dataclass(frozen=True, slots=True)
class Readied:
    seat: int


@dataclass(frozen=True, slots=True)
class Opened:
    seat: int
    rank: Rank | None


@dataclass(frozen=True, slots=True)
class Played:
    """One play, with all its cards. The last of them may have joined a play from the hand."""

    seat: int
    cards: Cards
    source: Source
    face_up: int = 0  # how many came from the face-up cards, by `across_zones`
    drawn: int = 0  # how many came from the refill, by `follow_up`


@dataclass(frozen=True, slots=True)
class Snapped:
    """A seat took the turn from another. Its play and the burn follow."""

    seat: int
    interrupted: int


@dataclass(frozen=True, slots=True)
class Missed:
    """A flipped or drawn card did not fit, and went into the hand with the pile."""

    seat: int
    card: Card
    source: Source
    pile: Cards


@dataclass(frozen=True, slots=True)
class PickedUp:
    seat: int
    pile: Cards
    face_up: Cards = b""


@dataclass(frozen=True, slots=True)
class Discarded:
    """Attack cards left the game. The `PickedUp` or `Missed` before this has the rest of the pile, if any."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Stacked:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Burned:
    seat: int
    cards: Cards
    four_of_a_kind: bool


@dataclass(frozen=True, slots=True)
class Reversed:
    direction: int


@dataclass(frozen=True, slots=True)
class Skipped:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: int


@dataclass(frozen=True, slots=True)
class StalemateNear:
    moves_left: int


@dataclass(frozen=True, slots=True)
class Ended:
    places: tuple[int, ...]
    stalemate: bool


Event: TypeAlias = (
    Readied
    | Opened
    | Played
    | Missed
    | PickedUp
    | Stacked
    | Burned
    | Reversed
    | Skipped
    | WentOut
    | Resigned
    | StalemateNear
    | Ended
    | Snapped
    | Discarded
)
