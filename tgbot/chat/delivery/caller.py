"""Making one call for a feed, and the answers that mean the same for every feed."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from telegram.error import TelegramError

from tgbot.actions.people import groups
from tgbot.actions.timing import absence
from tgbot.chat.client.failures import Failure, classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import NextCall
from tgbot.model.cursor import Cursor
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store import codec
from tgbot.store.outbox import Claim, Release

log = logging.getLogger(__name__)

_LONGEST_BACK_OFF = 15


class Caller:
    def __init__(self, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._telegram, self._service, self._alerts = telegram, service, alerts

    async def make(self, chat: int, thread: int | None, call: NextCall) -> int | Failure | None:
        """The id of a new text message, or what went wrong."""
        sent = None
        try:
            if call.edit:
                await self._telegram.replace(chat, call.edit, call.screen)
            elif call.upload and (content := await self._render(call.upload.make)):
                await self._telegram.upload(chat, thread, call.upload.name, content, call.screen.text)
            elif call.screen.text:
                sent = await self._telegram.show(chat, call.screen, thread=thread, ring=call.ring)
        except TelegramError as error:
            failure = classify(error)
            if failure.kind in ("not_sent", "unsure"):
                self._alerts.failing("sending")
            return None if failure.kind == "unchanged" else failure
        self._alerts.working("sending")
        return sent

    async def _render(self, make: Callable[[], bytes]) -> bytes:
        try:
            return await asyncio.to_thread(make)
        except Exception:
            log.exception("A picture or a record could not be made")
            self._alerts.fault()
            return b""

    async def learn(self, chat: int, failure: Failure) -> bool:
        """Act on what an error says about a whole chat. Returns whether it said anything."""
        if failure.kind == "migrated":
            await self._service.run(partial(groups.migrate, old_id=chat, new_id=failure.new_chat))
        elif failure.kind == "account_deleted":
            await self._service.run(partial(absence.account_deleted, user=chat))
        elif failure.kind == "shut_out" and chat > 0:
            await self._service.run(partial(absence.set_reachable, user=chat, reachable=False))
        else:
            return False
        return True

    def retry(self, claim: Claim, failure: Failure, cursor: Cursor | None = None) -> Release:
        stored = codec.write_value(cursor) if cursor else b""
        if failure.kind == "flooded":
            return Release("retry", stored, wait=failure.wait, flooded=True)
        waited = self._service.now() - claim.since
        return Release("retry", stored, wait=min(max(waited / 2, 0.5), _LONGEST_BACK_OFF))
