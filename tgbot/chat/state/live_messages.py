"""A message that is kept in step with something other than a seat or a log, such as a group's board."""

from collections.abc import Iterable

from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.chat.state.cursor import Slot
from tgbot.model.limits import KEPT_FOR
from tgbot.model.stored import Document
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store.outbox import Feed, Outgoing, Priority

BOARD = "board"
_MARK = "@"  # in a feed's name, where a table's id would be


class LiveMessage(Document):
    kind = "live"

    id: str  # `<chat>:<subject>:<about>`
    thread: int | None = None
    serial: int = 0  # goes up when it should be posted again
    sent_serial: int = 0
    slot: Slot = Slot()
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
    def topic(self) -> int | None:
        return int(self.about) if self.subject == BOARD and self.about else self.thread

    @property
    def is_pending(self) -> bool:
        """Whether it has been asked for since it was last posted."""
        return self.serial != self.sent_serial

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


def show(
    work: UnitOfWork, chat: int, subject: str, about: str, *, thread: int | None = None, anew: bool = False
) -> LiveMessage:
    """Post it if the chat has none, and otherwise bring it up to date. `anew` moves it to the bottom."""
    live = work.get_or_add(LiveMessage(live_id(chat, subject, about), thread))
    if anew or not live.serial:
        live.serial, live.touched = live.serial + 1, work.now
    work.effect(Outgoing).marks[live.feed] = Priority.URGENT if chat > 0 else _usual_priority(subject)
    return live


def refresh(work: UnitOfWork, chat: int, subject: str, about: str) -> None:
    """Bring it up to date, if the chat has one."""
    work.effect(Outgoing).marks.setdefault(live_feed(chat, subject, about), _usual_priority(subject))


def forget(work: UnitOfWork, chat: int, subject: str, abouts: Iterable[str]) -> None:
    """They stay in the chat as they are."""
    for live in work.get_many(LiveMessage, [live_id(chat, subject, about) for about in abouts]):
        work.delete(live)


def _usual_priority(subject: str) -> Priority:
    return Priority.BACKGROUND if subject == BOARD else Priority.LATER


@when_due(LiveMessage)
def _wake(work: UnitOfWork, live: LiveMessage) -> None:
    if is_due(live.wake_at, work.now):
        live.wake_at = None
        refresh(work, live.chat, live.subject, live.about)
