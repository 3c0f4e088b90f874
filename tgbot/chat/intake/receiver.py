"""Stores the updates that are worth keeping, and with them the heartbeat that keeps the clocks running.

What is past its sender's limit is dropped before it costs a write or a call.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from tgbot.chat.handlers.application import TOO_FAST
from tgbot.chat.intake.trimming import NEWS, Json, encode, trim
from tgbot.model.limits import MINUTE
from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.settings import Settings
from tgbot.store.inbox import OUTAGE_AFTER, Inbox, Incoming

log = logging.getLogger(__name__)

TAPS_A_MINUTE = 120
COMMANDS_A_MINUTE = 60


class Allowance(NamedTuple):
    sender: int
    is_tap: bool


class RateLimit:
    """Counted by each worker for itself: forgetting the count loses nothing."""

    def __init__(self, settings: Settings) -> None:
        # Where chats may be written to faster than Telegram allows, people may answer faster too.
        self._scale = max(settings.chat_sends_per_second, 1)
        self._minute = 0
        self._used: Counter[Allowance] = Counter()
        self._warned: dict[Allowance, float] = {}

    def use(self, allowance: Allowance, now: float) -> Literal["serve", "warn", "drop"]:
        if (minute := int(now // MINUTE)) != self._minute:
            self._minute, self._used, self._warned = minute, Counter(), {}
        self._used[allowance] += 1
        if self._used[allowance] <= (TAPS_A_MINUTE if allowance.is_tap else COMMANDS_A_MINUTE) * self._scale:
            return "serve"
        # A tap's warning is a pop-up, which can be repeated. A command's is a message.
        if allowance in self._warned and (not allowance.is_tap or now < self._warned[allowance] + 1):
            return "drop"
        self._warned[allowance] = now
        return "warn"

    def give_back(self, allowances: Iterable[Allowance]) -> None:
        """For updates that could not be stored, and so will come again."""
        self._used -= Counter(allowances)


class Receiver:
    def __init__(self, settings: Settings, inbox: Inbox, now: Callable[[], float], alerts: Alerts) -> None:
        self._inbox, self._now, self._alerts = inbox, now, alerts
        self._bot_id, self._limit = int(settings.bot_id), RateLimit(settings)
        self._diverted_at: float | None = None

    async def accept(self, updates: Iterable[Json] = ()) -> None:
        """Store updates, each of which has an id. With or without any, this shows that moves can be taken."""
        now = self._now()
        used: list[Allowance] = []
        kept = [incoming for update in updates if (incoming := self._admit(update, now, used))]
        if self._diverted_at is not None and abs(now - self._diverted_at) > OUTAGE_AFTER:
            self._diverted_at = None
        try:
            gap = await self._inbox.receive(now, kept, heartbeat=self._diverted_at is None)
        except Exception:
            self._limit.give_back(used)
            raise
        if self._diverted_at is None:
            self._alerts.working("redis")  # only a write shows that: a full Redis still answers reads
        if gap > 0:
            self._alerts.clocks_stopped(gap)
        elif gap < 0:
            self._alerts.clock_went_back(-gap)

    def diverted(self) -> None:
        """Updates have been going elsewhere. Until that has stopped for a while, it counts as an outage."""
        self._diverted_at = self._now()
        self._alerts.rival()

    def _admit(self, update: Json, now: float, used: list[Allowance]) -> Incoming | None:
        try:
            trimmed = trim(update, self._bot_id)
        except (ValueError, RecursionError):
            log.warning("Update %d is malformed, and is dropped", update["update_id"])
            metrics.UPDATES.labels("malformed").inc()
            return None
        if trimmed is None:
            return None
        kind, body = trimmed
        kept = {"update_id": update["update_id"], kind: body}
        # All anonymous admins and channels write under the same few user ids.
        sender = (body.get("sender_chat") or body.get("from") or {"id": 0})["id"]
        if kind == "callback_query" or (kind == "message" and not any(key in body for key in NEWS)):
            used.append(Allowance(sender, kind == "callback_query"))
            verdict = self._limit.use(used[-1], now)
            if verdict == "drop":
                metrics.UPDATES.labels("too_fast").inc()
                return None
            if verdict == "warn":
                kept[TOO_FAST] = True
        return Incoming(update["update_id"], sender, encode(kept))
