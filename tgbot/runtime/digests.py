"""Sends the operator the alerts that are due."""

import asyncio
import logging
from contextlib import suppress

from redis.exceptions import RedisError
from telegram.error import TelegramError

from tgbot.actions.timing.awake import may_ring
from tgbot.chat.client.failures import classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screens.language import language
from tgbot.chat.screens.operator import digest_screen
from tgbot.model.player import Profile
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service

log = logging.getLogger(__name__)

_LOOK_EVERY = 2  # seconds


class Digests:
    def __init__(self, operator: int | None, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._operator, self._telegram, self._service, self._alerts = operator, telegram, service, alerts
        self._profile = Profile()  # as last read, for when Redis is away

    async def step(self) -> None:
        await self.send_due()
        await asyncio.sleep(_LOOK_EVERY)

    async def send_due(self) -> None:
        """Sent directly, since the trouble may be that there is no outbox."""
        operator = self._operator
        if operator is None or not (digest := self._alerts.digest()):
            return
        with suppress(RedisError):
            for player in await self._service.read(lambda work: work.players([operator])):
                self._profile = player.profile
        screen = digest_screen(language(self._profile.language), digest)
        try:
            await self._telegram.show(operator, screen, ring=may_ring(self._profile, self._service.now()))
        except TelegramError as error:
            if classify(error).kind in ("flooded", "not_sent", "unsure"):
                raise
            log.warning("The operator cannot be told: check OPERATOR_ID, and that they have pressed Start")
        self._alerts.told(digest)
        self._alerts.working("sending")
