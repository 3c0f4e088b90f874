"""What players say at a table. The journal only points at it, since /forget has to be able to delete it."""

from typing import Literal, TypeAlias

from tgbot.model.stored import Document, FrozenStored

HighlightKind: TypeAlias = Literal["burn", "pickup"]


class Remark(FrozenStored, frozen=True):
    place: int  # of its entry in the journal
    user: int
    text: str
    said: float


class Highlight(FrozenStored, frozen=True):
    """The latest move that is worth a reaction."""

    place: int  # in the journal
    seat: int
    kind: HighlightKind
    reacted: tuple[int, ...] = ()  # seats


class Draft(Document):
    """Typed text that waits for its writer's yes."""

    kind = "draft"

    id: int  # the writer
    table: str
    token: str
    text: str
    until: float

    def expires_at(self) -> float | None:
        return self.until
