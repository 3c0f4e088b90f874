"""A supergroup that the bot has just been told that it is in."""

from tgbot.model.stored import Document


class NewGroup(Document):
    """It may be a known group after its upgrade, which Telegram can report a moment later."""

    kind = "new_group"

    id: int
    title: str
    language: str
    is_allowed: bool
    may_pin: bool
    greet_at: float

    def due_at(self) -> float:
        return self.greet_at
