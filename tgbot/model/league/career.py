"""A person's games across all groups and invitations, and their record against each other person."""

from msgspec import field

from tgbot.model.stored import Document

PAGE_LENGTH = 50


class ListPage(Document):
    """A piece of a list that only grows, such as a history. The list's owner keeps its length."""

    kind = "page"

    id: str  # see `page_id`
    items: list[str] = field(default_factory=list)


class Career(Document):
    kind = "career"

    id: int  # the user
    token: str = ""  # names their lists, so that someone who returns after /forget starts new ones
    results: int = 0  # the length of `history`
    rivalries: int = 0  # the length of `rivals`
    leagues: list[int] = field(default_factory=list)  # the one played in last comes last
    reviews: list[tuple[str, float]] = field(default_factory=list)  # those still kept, and when asked for

    @property
    def history(self) -> str:
        return f"games-{self.token}"

    @property
    def rivals(self) -> str:
        return f"rivals-{self.token}"


class Rivalry(Document):
    kind = "rivalry"

    id: str  # see `rivalry_id`
    games: int = 0
    ahead: dict[int, int] = field(default_factory=dict)  # both users, to how often each finished ahead


class Erasure(Document):
    """What /forget still has to go through, when a career is too long for one commit."""

    kind = "erasure"

    id: str  # the career's token
    career: Career
    due: float

    def due_at(self) -> float | None:
        return self.due


def rivalry_id(one: Career, other: Career) -> str:
    return "-".join(sorted((one.token, other.token)))


def page_id(name: str, index: int) -> str:
    """Of the page that holds this item."""
    return f"{name}:{index // PAGE_LENGTH}"
