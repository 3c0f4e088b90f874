"""A piece of a list that only grows, such as a group's games. The list's owner keeps its length."""

from msgspec import field

from tgbot.model.stored import Document

PAGE_LENGTH = 50


class ListPage(Document):
    kind = "page"

    id: str  # `<list>:<number>`
    items: list[str] = field(default_factory=list)


def page_id(name: str, index: int) -> str:
    """Of the page that holds this item."""
    return f"{name}:{index // PAGE_LENGTH}"
