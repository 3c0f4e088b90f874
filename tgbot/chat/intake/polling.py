"""Long polling. An update is confirmed by the next request, which is made only once it is in Redis."""

import asyncio
import logging
import random
from collections.abc import Callable
from math import inf

from telegram.error import Conflict, NetworkError

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.intake.receiver import Receiver
from tgbot.chat.intake.trimming import UPDATE_KINDS, has_id
from tgbot.monitoring.alerts import Alerts

log = logging.getLogger(__name__)

_WAIT = 5  # seconds: each answer is also a heartbeat
_LONGEST_OVERLAP = 120  # seconds for which an old and a new process may both poll in a deploy


class Poller:
    def __init__(
        self, telegram: Telegram, receiver: Receiver, alerts: Alerts, now: Callable[[], float]
    ) -> None:
        self._telegram, self._receiver, self._alerts = telegram, receiver, alerts
        self._offset: int | None = None
        self._started = False
        self._flowing = False
        self._now = now
        self._first_conflict = self._last_conflict = -inf

    async def step(self) -> None:
        if not self._started:
            await self._telegram.call("deleteWebhook")
            self._started = True
        try:
            # After a start or a failure, ask without waiting, so that the outage is known to be over.
            wait, self._flowing = _WAIT if self._flowing else 0, False
            await self.poll(wait)
            self._flowing = True
        except Conflict as conflict:
            if "webhook" in conflict.message.lower():
                self._started = False  # whoever set it may be gone, and nothing else would remove it
                self._receiver.diverted()
            else:
                self._note_other_poller()
                await self._receiver.accept()
            await asyncio.sleep(random.uniform(1, 4))

    async def poll(self, wait: int) -> int:
        updates = await self._telegram.fetch_updates(self._offset, wait, UPDATE_KINDS)
        if not isinstance(updates, list) or not all(map(has_id, updates)):
            raise NetworkError("The Bot API sent something other than updates")
        self._alerts.working("receiving")
        await self._receiver.accept(updates)
        # No offset is kept once it has been confirmed: after a quiet week, ids start again anywhere.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        return len(updates)

    def _note_other_poller(self) -> None:
        """In a deploy that does no harm: whichever gets an update stores it, and repeats are dropped."""
        now = self._now()
        if abs(now - self._last_conflict) > _LONGEST_OVERLAP / 2:
            self._first_conflict = now
            log.warning("Another process is taking this bot's updates")
        elif now - self._first_conflict > _LONGEST_OVERLAP:
            self._alerts.rival()
        self._last_conflict = now
