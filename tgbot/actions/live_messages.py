"""Asking for a live message. What it says is worked out when it is sent, by its subject's presenter."""

from tgbot.actions.timers import when_due
from tgbot.model.messages.live_message import LiveMessage, live_feed, live_id
from tgbot.model.unit_of_work import UnitOfWork


def show(
    work: UnitOfWork, chat: int, subject: str, about: str, *, thread: int | None = None, anew: bool = False
) -> LiveMessage:
    """Post it if the chat has none, and otherwise bring it up to date. `anew` moves it to the bottom."""
    live = work.get(LiveMessage, live_id(chat, subject, about))
    if live is None:
        work.add(live := LiveMessage(live_id(chat, subject, about), thread))
    if anew or not live.serial:
        live.serial, live.touched = live.serial + 1, work.now
    work.feeds[live.feed] = chat > 0
    return live


def refresh(work: UnitOfWork, chat: int, subject: str, about: str) -> None:
    """Bring it up to date, if the chat has one."""
    work.feeds.setdefault(live_feed(chat, subject, about), False)


@when_due(LiveMessage)
def _wake(work: UnitOfWork, live: LiveMessage) -> None:
    if live.wake_at is not None and live.wake_at <= work.now + 0.001:
        live.wake_at = None
        work.feeds.setdefault(live.feed, False)
