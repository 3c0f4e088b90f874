"""What a person has to be told in the morning, and what their last morning message lists."""

from typing import TypeAlias

from msgspec import field

from tgbot.model.limits import ABANDONED_AFTER
from tgbot.model.stored import Document

# Journal entries as they are stored. A live message is made from documents alone, so they are copied here.
News: TypeAlias = list[bytes]


class Briefing(Document):
    kind = "briefing"

    id: int  # the person
    held: dict[str, News] = field(default_factory=dict)  # by table, those that changed in quiet hours
    due: float | None = None  # when those end
    listed: dict[str, News] = field(default_factory=dict)  # by table, until the person has dealt with it
    given: float = 0
    is_reminder: bool = False  # it was not given for a morning

    def due_at(self) -> float | None:
        return self.due

    def expires_at(self) -> float | None:
        return (self.due or self.given) + ABANDONED_AFTER
