"""Sends the operator the alerts that are due."""

import asyncio
import logging
from contextlib import suppress
from math import inf

from redis.exceptions import RedisError
from telegram.error import TelegramError

from tgbot.actions.operator import operator_id
from tgbot.actions.timing.awake import may_ring
from tgbot.chat.client.failures import classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screens.operator import digest_screen
from tgbot.model.player import Profile
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.wording.language import language

log = logging.getLogger(__name__)

_LOOK_EVERY = 2  # seconds
_LOOK_UP_EVERY = 60  # seconds: the operator may have opened the link at another worker


class Digests:
    def __init__(self, operator: int | None, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._configured, self._telegram, self._service, self._alerts = operator, telegram, service, alerts
        self._operator, self._profile = operator, Profile()  # as last read, for when Redis is away
        self._looked = -inf

    async def step(self) -> None:
        await self.send_due()
        await asyncio.sleep(_LOOK_EVERY)

    async def send_due(self) -> None:
        """Sent directly, since the trouble may be that there is no outbox."""
        digest = self._alerts.digest()
        if (digest and self._operator) or abs(self._service.now() - self._looked) >= _LOOK_UP_EVERY:
            self._looked = self._service.now()
            with suppress(RedisError):
                self._operator, self._profile = await self._service.read(self._look_up)
        if (operator := self._operator) is None or not digest:
            return
        screen = digest_screen(language(self._profile.language), digest)
        try:
            await self._telegram.show(operator, screen, ring=may_ring(self._profile, self._service.now()))
        except TelegramError as error:
            if classify(error).kind in ("flooded", "not_sent", "unsure"):
                raise
            log.warning("The operator cannot be told: check OPERATOR_ID, and that they have pressed Start")
        self._alerts.told(digest)
        self._alerts.working("sending")

    def _look_up(self, work: UnitOfWork) -> tuple[int | None, Profile]:
        user = operator_id(work, self._configured)
        return user, next((player.profile for player in work.players([user] if user else [])), Profile())
