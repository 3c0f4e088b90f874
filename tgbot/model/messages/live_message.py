"""A message that is kept in step with something other than a seat or a log, such as a group's board."""

from msgspec import field

from tgbot.model.limits import KEPT_FOR
from tgbot.model.messages.outgoing import Feed
from tgbot.model.stored import Document

BOARD = "board"
_MARK = "@"  # in a feed's name, where a table's id would be


class LiveMessage(Document):
    kind = "live"

    id: str  # `<chat>:<subject>:<about>`
    thread: int | None = None
    serial: int = 0  # goes up when it should be posted again
    sent_serial: int = 0
    message: int | None = None
    shown: int = 0  # a checksum of it
    pin_tried: bool = False
    pinned: bool = False
    superseded: list[int] = field(default_factory=list)  # earlier copies that have to go
    posted: dict[int, float] = field(default_factory=dict)  # when each copy was
    wake_at: float | None = None
    touched: float = 0  # when it was last asked for or posted

    @property
    def chat(self) -> int:
        return int(self.id.partition(":")[0])

    @property
    def subject(self) -> str:
        """Which presenter shows it."""
        return self.id.split(":")[1]

    @property
    def about(self) -> str:
        """What it shows, such as a table's id."""
        return self.id.split(":", 2)[2]

    @property
    def feed(self) -> Feed:
        return live_feed(self.chat, self.subject, self.about)

    def due_at(self) -> float | None:
        return self.wake_at

    def expires_at(self) -> float | None:
        return self.touched + KEPT_FOR if self.chat > 0 else None


def live_id(chat: int, subject: str, about: str) -> str:
    return f"{chat}:{subject}:{about}"


def live_feed(chat: int, subject: str, about: str) -> Feed:
    return Feed(chat, f"{_MARK}{subject}:{about}")


def live_id_of(feed: Feed) -> str | None:
    return f"{feed.chat}:{feed.table[1:]}" if feed.table.startswith(_MARK) else None


def board_name(thread: int | None) -> str:
    """What a board is about: its topic."""
    return str(thread or "")
