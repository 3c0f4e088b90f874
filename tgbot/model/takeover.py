"""Seats that change hands in mid-game."""

from core.computer.levels import Level
from tgbot.model.limits import HOUR
from tgbot.model.stored import FrozenStored

# Seconds. The question can still be deleted from a chat when it lapses.
_REQUEST_LASTS = 36 * HOUR


class Takeover(FrozenStored, frozen=True):
    """Who held a seat until somebody took it over."""

    seat: int
    user: int | None = None  # None for a computer, and for someone who asked to be forgotten
    first: str = ""
    last: str = ""
    computer: Level | None = None
    place: int = 0  # in the journal


class SeatRequest(FrozenStored, frozen=True):
    """Somebody has asked for a seat that is on autopilot."""

    seat: int
    user: int
    first: str
    last: str
    asked: float
    host: int | None = None  # who was asked in private
    declined: bool = False

    @property
    def lapses(self) -> float:
        return self.asked + _REQUEST_LASTS
