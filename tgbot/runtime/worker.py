"""One worker: all the parts, wired together. Workers are alike, and keep nothing that matters in memory."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random, SystemRandom

from redis.asyncio import Redis
from redis.exceptions import RedisError
from telegram.error import BadRequest, InvalidToken

from tgbot.app.server import App
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.courier import Courier
from tgbot.chat.delivery.menus import fill_profile, set_default_menus, set_menu_button
from tgbot.chat.handlers.application import Handlers
from tgbot.chat.intake.dispatcher import Dispatcher
from tgbot.chat.intake.polling import Poller
from tgbot.chat.intake.receiver import Receiver
from tgbot.chat.intake.trimming import outline
from tgbot.chat.intake.webhook import Webhook
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.backup_folder import BackupFolder
from tgbot.runtime.backups import finish_restore
from tgbot.runtime.housekeeping import Housekeeping
from tgbot.runtime.moving import claim_data, require_ours
from tgbot.runtime.operator import Digests, greet_operator
from tgbot.runtime.search_pool import SearchPool
from tgbot.runtime.status import Monitor
from tgbot.runtime.supervisor import Supervisor
from tgbot.runtime.sweeper import Sweeper
from tgbot.runtime.web_server import listening
from tgbot.service import Service
from tgbot.settings import Settings, SetupError
from tgbot.store.backup.loading import require_no_half_restore
from tgbot.store.counts import count_earlier_data
from tgbot.store.deadlines import Deadlines
from tgbot.store.documents import Documents
from tgbot.store.inbox import Inbox
from tgbot.store.outbox import Outbox
from tgbot.version import VERSION

log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self,
        settings: Settings,
        redis: Redis,
        now: Callable[[], float] = time.time,
        random: Random | None = None,
    ) -> None:
        random = random or SystemRandom()
        self._settings, self._redis = settings, redis
        self.alerts = alerts = Alerts(now)
        self.telegram = telegram = Telegram(settings)
        self.service = service = Service(Documents(redis), now, random)
        service.on_unreadable.append(alerts.unreadable)
        self.inbox = Inbox(redis, settings.bot_id)
        self.outbox, self.deadlines = Outbox(redis, settings), Deadlines(redis)
        self._backups = BackupFolder(settings.data_dir, now)
        self.monitor = Monitor(redis, self.inbox, self.outbox, self._backups, alerts, now)
        receiver = Receiver(settings, self.inbox, now, alerts)
        self.poller = Poller(telegram, receiver, alerts, now)
        self.webhook = Webhook(settings, telegram, receiver, alerts) if settings.webhook_url else None
        self.handlers = Handlers(telegram, service, settings, self.monitor.status)
        self.dispatcher = Dispatcher(self.inbox, self.handlers, service, alerts)
        self.courier = Courier(self.outbox, telegram, service, alerts)
        self.sweeper = Sweeper(self.deadlines, self.inbox, service, alerts)
        self.search_pool = SearchPool(service, alerts, random)
        self.digests = Digests(settings.operator_id, telegram, service, alerts)
        self.housekeeping = Housekeeping(redis, settings, now, alerts)
        self.app: App | None = None
        if settings.public_url:
            self.app = App(
                settings, redis, service, alerts, telegram.is_surely_member, lambda: telegram.username
            )

    async def run(
        self, stopping: asyncio.Event, warnings: Sequence[str] = (), *, greet: bool = False
    ) -> None:
        """Until `stopping` is set. Raises `SetupError` if the bot cannot work as it is set up.

        `greet` is for a real bot, which unlike the demo has or needs an operator.
        """
        supervisor = Supervisor(stopping, self.alerts)
        try:
            async with listening(self._settings, self.monitor, self.webhook, self.app):
                await supervisor.run(self._work(supervisor, warnings, greet))
        finally:
            await self.close()

    async def start(self) -> None:
        try:
            await self.handlers.start()
        except InvalidToken:
            raise SetupError("Telegram rejects BOT_TOKEN. Copy it again from @BotFather.") from None

    async def close(self) -> None:
        for tasks in (self.dispatcher.tasks, self.courier.tasks, self.search_pool.tasks):
            await tasks.cancel()
        if self.app:
            await self.app.close()
        self.search_pool.close()
        await self.handlers.stop()

    async def prepare_store(self) -> None:
        """Raises `SetupError` if the data is another bot's, half restored, or cannot be saved first."""
        await require_no_half_restore(self._redis)
        await require_ours(self._redis, self._settings)
        await self._backups.write_before_migration(self._redis)
        await count_earlier_data(self._redis)
        await claim_data(self._redis, self.service, self._settings)
        if tables := await finish_restore(self._redis, self.service):
            log.info("Took up %d tables from a restore that was cut short", tables)
        await self.inbox.outline_set_aside(outline)

    async def greet_operator(self) -> None:
        await greet_operator(self.service, self._settings.operator_id, self.telegram.username)

    async def _work(self, supervisor: Supervisor, warnings: Sequence[str], greet: bool) -> None:
        if not (await supervisor.until_done(self.start) and await supervisor.until_done(self.prepare_store)):
            return
        log.info("Running as @%s, version %s", self.telegram.username, VERSION)
        for warning in warnings:  # not before, so that a rejected token is the only line
            log.warning(warning)
        chores = [
            supervisor.repeat((self.webhook or self.poller).step),
            supervisor.repeat(self.dispatcher.step),
            supervisor.wake_on_stop(self.sweeper.wake, self.courier.wake),
            supervisor.repeat(self.digests.step, "sending"),
            supervisor.until_done(self._set_menus, "sending"),
            supervisor.until_done(self._fill_profile, "sending"),
            supervisor.repeat(self.housekeeping.step),
        ]
        if self.app:
            chores.append(supervisor.repeat(self.app.run))
        if greet:
            chores.append(supervisor.until_done(self.greet_operator))
        try:
            async with supervisor.in_background(chores):
                await asyncio.gather(*map(supervisor.repeat, (self.sweeper.step, self.courier.step)))
        except SetupError:
            await self._finish_work_in_hand()
            raise
        await self._finish_work_in_hand()

    async def _finish_work_in_hand(self) -> None:
        await self.dispatcher.tasks.finish()
        await self.search_pool.tasks.finish()
        with suppress(RedisError):
            await self.courier.send_due()
        await self.courier.tasks.finish()

    async def _fill_profile(self) -> None:
        try:
            await fill_profile(self.telegram)
        except (BadRequest, InvalidToken):  # the second is also how an old Bot API server lacks a method
            log.warning("Telegram refuses the bot's description. You can write one with @BotFather")
        self.alerts.working("sending")

    async def _set_menus(self) -> None:
        try:
            await set_default_menus(self.telegram)
            await set_menu_button(self.telegram, self._settings.app_url)
        except BadRequest:
            log.warning("Telegram refuses the command menus. The commands work without them")
        self.alerts.working("sending")
