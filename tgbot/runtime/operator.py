"""What the operator is sent: the link to become one, the news of a new version, and the alerts."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import partial
from math import inf

from redis.exceptions import RedisError
from telegram.error import TelegramError

from tgbot.actions import operator
from tgbot.actions.operator import operator_id
from tgbot.actions.timing.awake import may_ring
from tgbot.chat.client.failures import classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screen import bot_link
from tgbot.chat.screens.operator import LINK_PREFIX, digest_screen, new_version_screen
from tgbot.chat.state.queued import Reply, send
from tgbot.model.player import Profile
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.version import VERSION
from tgbot.wording.language import language

log = logging.getLogger(__name__)

_LOOK_EVERY = 2  # seconds
_LOOK_UP_EVERY = 60  # seconds: the operator may have opened the link at another worker


async def greet_operator(service: Service, configured: int | None, bot: str) -> None:
    secret = secrets.token_urlsafe(24)
    try:
        if configured is None and await service.run(partial(operator.open_link, secret=secret)):
            # The one secret that the log may hold: whoever can read the log runs the bot.
            log.info(
                "This bot has no operator. To get its alerts and /status, open this link within an hour "
                "and press Start. It works once: %s",
                bot_link(bot, LINK_PREFIX + secret),
            )
        else:
            await service.run(partial(_tell_of_new_version, configured))
    except Unreadable as error:
        log.error("Left untouched: %s", str(error))


def _tell_of_new_version(configured: int | None, work: UnitOfWork) -> None:
    """Someone who cannot be written to yet is told at a later start."""
    user = operator.operator_id(work, configured)
    for player in work.players([user] if user else []):
        if player.profile.reachable and operator.note_version(work, VERSION):
            send(work, Reply(new_version_screen(language(player.profile.language)), chat=player.id))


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
