"""A presenter says what one subject's live messages should show now."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.screen import Screen
from tgbot.model.unit_of_work import UnitOfWork


class Showing(NamedTuple):
    screen: Screen
    ring: bool = False  # if it is posted now
    may_post: bool = True  # otherwise it only edits a message that is there
    final: bool = False  # once this is shown, the message is left alone for good
    wake_at: float | None = None  # when to look again, though nothing has changed
    on_posted: Callable[[UnitOfWork], None] | None = None
    on_pinned: Callable[[UnitOfWork, bool], None] | None = None  # with it, the message is pinned if it may be
    moved_down: str = "↓"  # what is left of an earlier copy that is too old to delete


# Given the bot's name. None takes the message away. One that nobody has asked for has a `serial` of 0.
Presenter: TypeAlias = Callable[[UnitOfWork, LiveMessage, str], Showing | None]

PRESENTERS: dict[str, Presenter] = {}
SELF_STARTING: set[str] = set()


def presents(subject: str, *, starts_itself: bool = False) -> Callable[[Presenter], Presenter]:
    """With `starts_itself`, a refresh is enough for the presenter to be asked."""

    def register(presenter: Presenter) -> Presenter:
        PRESENTERS[subject] = presenter
        if starts_itself:
            SELF_STARTING.add(subject)
        return presenter

    return register
