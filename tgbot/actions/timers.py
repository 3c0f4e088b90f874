"""All that happens by itself. A document's `due_at` says when, and `when_due` says what."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar

from tgbot.discovery import import_all
from tgbot.model.stored import Document, Key
from tgbot.model.unit_of_work import UnitOfWork, Unreadable

D = TypeVar("D", bound=Document)
Timer: TypeAlias = Callable[[UnitOfWork, D], None]

_TIMERS: dict[str, list[Timer[Any]]] = {}


def when_due(kind: type[D]) -> Callable[[Timer[D]], Timer[D]]:
    """The function must be safe to run early, or twice. A kind may have several."""

    def register(timer: Timer[D]) -> Timer[D]:
        _TIMERS.setdefault(kind.kind, []).append(timer)
        return timer

    return register


def run_timers(work: UnitOfWork, key: Key) -> None:
    timers = _timers().get(key[0], ())
    kind = next((each for each in Document.__subclasses__() if each.kind == key[0]), None)
    if kind is None:
        raise Unreadable(f"{key[0]} {key[1]}", newer=True)
    for timer in timers:
        if document := work.get(kind, key[1]):  # the last timer may have deleted it
            timer(work, document)


@cache
def _timers() -> dict[str, list[Timer[Any]]]:
    import_all("tgbot.actions")  # a front end's come with its own modules
    return _TIMERS
