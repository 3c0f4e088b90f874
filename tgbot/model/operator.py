"""Who runs the bot."""

from msgspec import field

from tgbot.model.stored import Document

THE_OPERATOR = 0  # there is only one such document


class Operator(Document):
    kind = "operator"

    id: int
    user: int | None = None  # who opened the link; OPERATOR_ID overrides it
    links: dict[str, float] = field(default_factory=dict)  # each open link's SHA-256, to when it expires
    told_version: str = ""
