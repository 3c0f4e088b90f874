"""Trouble, told to the log at once and to the operator in digests that come ever more seldom."""

import logging
import sys
from collections import Counter
from collections.abc import Callable
from math import inf
from typing import Literal

from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.unit_of_work import Unreadable
from tgbot.monitoring.reports import Link, Report

log = logging.getLogger(__name__)

# Telegram drops a call now and then. Redis should never.
_WORTH_TELLING: dict[Link, float] = {"redis": 0, "receiving": 10, "sending": 10}
_STILL_DOWN_AFTER = 30


class Alerts:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._down: dict[Link, float] = {}
        self._told_down: set[Link] = set()
        self._known_unreadable: set[str] = set()
        self._pending: Counter[Report] = Counter()
        self._logged: dict[str, float] = {}
        self._last_digest = -float(HOUR)
        self._gap = float(MINUTE)

    def is_down(self, link: Link) -> bool:
        return link in self._down

    def failing(self, link: Link) -> None:
        """Call it while handling the error, whose type goes in the log."""
        if link not in self._down:
            self._down[link] = self._now()
            log.warning("Trouble with %s (%s): retrying", _NAMES[link], type(sys.exception()).__name__)
        elif link not in self._told_down and self._now() - self._down[link] > _STILL_DOWN_AFTER:
            self._told_down.add(link)
            if link == "redis":  # news of Telegram's own outage would only arrive after it
                self._pending[Report("down", link)] = 1

    def working(self, link: Link) -> None:
        if (since := self._down.pop(link, None)) is not None:
            self._told_down.discard(link)
            self._pending.pop(Report("down", link), None)
            lasted = self._now() - since
            log.info("%s works again, after %.0f s", _NAMES[link].capitalize(), lasted)
            if lasted >= _WORTH_TELLING[link]:
                self._pending[Report("was_down", link)] += max(round(lasted), 1)

    def clocks_stopped(self, seconds: int) -> None:
        log.info("No moves could be taken for %d s: that time is given back", seconds)
        if seconds >= MINUTE:
            self._pending[Report("stopped")] += seconds

    def clock_went_back(self, seconds: int) -> None:
        log.warning("This host's clock has gone back by %d s, or another worker's is ahead of it", seconds)
        self._pending[Report("clock")] = seconds

    def rival(self) -> None:
        self._lasting("rival", "Another program is taking this bot's updates: give it a token of its own")

    def disk_full(self) -> None:
        self._lasting("disk", "The disk that holds DATA_DIR is full")

    def backup_failed(self) -> None:
        self._pending[Report("backup")] = 1

    def _lasting(self, what: Literal["rival", "disk"], line: str) -> None:
        """Trouble that is noticed over and over, and logged once in ten minutes."""
        self._pending[Report(what)] = 1
        if abs(self._now() - self._logged.get(what, -inf)) > 10 * MINUTE:
            self._logged[what] = self._now()
            log.error(line)

    def set_aside(self, error: Exception, table: str = "") -> None:
        if isinstance(error, Unreadable):
            self.unreadable(error)
        else:
            log.error("table=%s Set aside after an error", table or "-", exc_info=error)
            self.fault()

    def fault(self) -> None:
        self._pending[Report("fault")] += 1

    def unreadable(self, error: Unreadable) -> None:
        if error.name not in self._known_unreadable and len(self._known_unreadable) < 1000:
            self._known_unreadable.add(error.name)
            log.error("Left untouched: %s", str(error))
            self._pending[Report("newer" if error.newer else "damaged")] += 1

    def digest(self) -> Counter[Report]:
        """What is due to be told. Confirm it with `told`."""
        return self._pending.copy() if abs(self._now() - self._last_digest) >= self._gap else Counter()

    def told(self, digest: Counter[Report]) -> None:
        calm = self._now() - self._last_digest > 2 * HOUR
        self._pending -= digest
        self._last_digest, self._gap = self._now(), MINUTE if calm else min(2 * self._gap, HOUR)


_NAMES: dict[Link, str] = {
    "redis": "Redis",
    "receiving": "receiving from Telegram",
    "sending": "sending to Telegram",
}
