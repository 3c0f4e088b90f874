"""The computer's second look at one seat's play. It is kept as long as its game's moves are."""

from typing import Literal

from core.computer.reasons import TEXTS, Reason
from core.computer.review import Goal
from tgbot.model.stored import Document, FrozenStored

OFFER_EVERY = 20  # seconds, in case the pool was busy or its worker has died


class Slip(FrozenStored, frozen=True):
    """A `core.computer.review.Finding`, with its moves in the record's notation."""

    index: int  # among the game's moves
    played: str
    better: str
    played_chance: float
    better_chance: float
    why: str = ""  # a reason's code
    rank: int | None = None  # that the reason names

    @property
    def reason(self) -> Reason | None:
        return Reason(self.why, self.rank) if self.why in TEXTS else None


class Review(Document):
    kind = "review"

    id: str  # see `review_id`
    expires: float
    offered: float  # when the search pool was last asked to make it
    stage: Literal["working", "done", "failed"] = "working"
    goal: Goal = "win"
    slips: tuple[Slip, ...] = ()

    @property
    def table(self) -> str:
        return self.id.partition(":")[0]

    @property
    def seat(self) -> int:
        return int(self.id.partition(":")[2])

    def due_at(self) -> float | None:
        return self.offered + OFFER_EVERY if self.stage == "working" else None

    def expires_at(self) -> float | None:
        return self.expires


def review_id(table: str, seat: int) -> str:
    return f"{table}:{seat}"
