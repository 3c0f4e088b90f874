"""One worker: all the parts, wired together. Workers are alike, and keep nothing that matters in memory."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from random import Random, SystemRandom

from aiohttp import web
from redis.asyncio import Redis
from telegram.error import BadRequest, InvalidToken, RetryAfter, TelegramError

from tgbot.actions.timing.awake import may_ring
from tgbot.chat.client.failures import classify, retry_after
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.courier import Courier
from tgbot.chat.delivery.feeds import Feeds
from tgbot.chat.delivery.menus import set_default_menus
from tgbot.chat.handlers.application import Handlers
from tgbot.chat.intake.dispatcher import Dispatcher
from tgbot.chat.intake.polling import Poller
from tgbot.chat.intake.receiver import Receiver
from tgbot.chat.intake.webhook import LARGEST_BODY, Webhook
from tgbot.chat.screens.language import language
from tgbot.chat.screens.operator import digest_screen
from tgbot.model.limits import HOUR
from tgbot.model.player import Profile
from tgbot.monitoring.alerts import Alerts
from tgbot.monitoring.reports import Link
from tgbot.runtime.backups import back_up_daily, finish_restore
from tgbot.runtime.search_pool import SearchPool
from tgbot.runtime.status import Monitor
from tgbot.runtime.sweeper import Sweeper
from tgbot.service import Service
from tgbot.settings import Settings, SetupError
from tgbot.store.deadlines import Deadlines
from tgbot.store.documents import Documents
from tgbot.store.errors import STORAGE_ERRORS
from tgbot.store.inbox import Inbox
from tgbot.store.outbox import Outbox
from tgbot.tasks import cancel, pause

log = logging.getLogger(__name__)

_TIME_TO_FINISH = 5  # seconds, of the ten in which SIGTERM is obeyed
_LONGEST_BACK_OFF = 5  # seconds: Telegram keeps a tap for only 150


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
        self._operator = Profile()
        self._stopping = asyncio.Event()
        self.alerts = alerts = Alerts(now)
        self.telegram = telegram = Telegram.at(settings)
        self.service = service = Service(Documents(redis), now, random)
        service.on_unreadable.append(alerts.unreadable)
        self.inbox = Inbox(redis, settings.bot_token.partition(":")[0])
        self.outbox, self.deadlines = Outbox(redis, settings), Deadlines(redis)
        self.monitor = Monitor(self.inbox, self.outbox, self.deadlines, alerts, now)
        receiver = Receiver(self.inbox, now, alerts)
        self.poller = Poller(telegram, receiver, alerts)
        self.webhook = Webhook(settings, telegram, receiver, alerts, now) if settings.webhook_url else None
        self.handlers = Handlers(telegram, service, settings, self.monitor.status)
        self.dispatcher = Dispatcher(self.inbox, self.handlers, service, alerts)
        self.courier = Courier(self.outbox, Feeds(telegram, service, alerts), service, alerts)
        self.sweeper = Sweeper(self.deadlines, service, alerts)
        self.search_pool = SearchPool(service, alerts, random)

    async def run(self, stopping: asyncio.Event, warnings: Sequence[str] = ()) -> None:
        """Until `stopping` is set. Raises `SetupError` if the bot cannot work as it is set up."""
        self._stopping = stopping
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.close)
            await self._listen(stack)
            work = asyncio.create_task(self._work(warnings))
            work.add_done_callback(lambda _: self._stopping.set())
            await self._stopping.wait()
            await asyncio.wait([work], timeout=_TIME_TO_FINISH)
            await cancel([work])
            if not work.cancelled():
                work.result()

    async def start(self) -> None:
        try:
            await self.handlers.start()
        except InvalidToken:
            raise SetupError("Telegram rejects BOT_TOKEN. Copy it again from @BotFather.") from None

    async def close(self) -> None:
        for tasks in (self.dispatcher.tasks, self.courier.tasks, self.search_pool.tasks):
            await tasks.cancel()
        self.search_pool.close()
        await self.handlers.stop()

    async def tell_operator(self) -> None:
        """Sent directly, since the trouble may be that there is no outbox."""
        operator = self._settings.operator_id
        if operator is None or not (digest := self.alerts.digest()):
            return
        with suppress(*STORAGE_ERRORS):
            for player in await self.service.read(lambda work: work.players([operator])):
                self._operator = player.profile
        screen = digest_screen(language(self._operator.language), digest)
        try:
            await self.telegram.show(operator, screen, ring=may_ring(self._operator, self.service.now()))
        except TelegramError as error:
            if classify(error).kind in ("flooded", "not_sent", "unsure"):
                raise
            log.warning("The operator cannot be told: check OPERATOR_ID, and that they have pressed Start")
        self.alerts.told(digest)
        self.alerts.working("sending")

    async def back_up(self) -> None:
        """Today's backup of the private Redis. Failing to write it stops nothing else."""
        try:
            await back_up_daily(self._redis, self._settings.data_dir / "backups", self.service.now)
        except (OSError, SetupError) as error:
            log.error("The daily backup failed: %s", getattr(error, "strerror", None) or error)
            self.alerts.fault()

    async def _work(self, warnings: Sequence[str]) -> None:
        if not await self._until_done(self.start):
            return
        log.info("Running as @%s", self.telegram.username)
        for warning in warnings:  # not before, so that a rejected token is the only line
            log.warning(warning)
        if not await self._until_done(self._finish_restore):
            return
        chores = [
            self._repeat((self.webhook or self.poller).step),
            self._repeat(self._watch, "sending"),
            self._until_done(self._set_menus, "sending"),
        ]
        if self._settings.redis_url is None:
            chores.append(self._repeat(self._keep_backups))
        background = [asyncio.create_task(chore) for chore in chores]
        for task in background:
            task.add_done_callback(self._stop_if_failed)
        try:
            steps = (self.dispatcher.step, self.sweeper.step, self.courier.step)
            await asyncio.gather(*map(self._repeat, steps))
        finally:
            await cancel(background)
        await self._finish_work_in_hand()
        for task in background:
            if not task.cancelled():
                task.result()

    def _stop_if_failed(self, task: asyncio.Task[object]) -> None:
        if not task.cancelled() and task.exception():
            self._stopping.set()

    async def _finish_work_in_hand(self) -> None:
        await self.dispatcher.tasks.finish()
        await self.search_pool.tasks.finish()
        with suppress(*STORAGE_ERRORS):
            await self.courier.send_due()
        await self.courier.tasks.finish()

    async def _set_menus(self) -> None:
        try:
            await set_default_menus(self.telegram)
        except BadRequest:
            log.warning("Telegram refuses the command menus. The commands work without them")
        self.alerts.working("sending")

    async def _finish_restore(self) -> None:
        if tables := await finish_restore(self._redis, self.service):
            log.info("Took up %d tables from a restore that was cut short", tables)

    async def _keep_backups(self) -> None:
        await self.back_up()
        await asyncio.sleep(HOUR)

    async def _watch(self) -> None:
        await self.tell_operator()
        await asyncio.sleep(2)

    async def _repeat(self, step: Callable[[], Awaitable[None]], link: Link = "receiving") -> bool:
        while await self._until_done(step, link):
            pass
        return False

    async def _until_done(self, step: Callable[[], Awaitable[None]], link: Link = "receiving") -> bool:
        """Try, ever more slowly, until it works. False if the worker stops first."""
        back_off = 0.1
        while not self._stopping.is_set():
            wait = back_off = min(2 * back_off, _LONGEST_BACK_OFF)
            try:
                await step()
                return True
            except SetupError:
                raise
            except InvalidToken:
                raise SetupError(
                    "Telegram no longer accepts BOT_TOKEN. Get the new one from @BotFather."
                ) from None
            except TelegramError as error:
                self.alerts.failing(link)
                wait = retry_after(error) if isinstance(error, RetryAfter) else wait
            except STORAGE_ERRORS:
                self.alerts.failing("redis")
            except Exception as error:
                self.alerts.set_aside(error)
            await pause(self._stopping, wait)
        return False

    async def _listen(self, stack: AsyncExitStack) -> None:
        settings, health = self._settings, web.get("/healthz", self.monitor.health)
        ports = {}
        if self.webhook:
            # Any path, since a proxy in front may rewrite it. The secret is what counts.
            ports[settings.port] = [health, web.post("/{path:.*}", self.webhook.receive)]
        elif settings.port_given:
            ports[settings.port] = [health]
        if settings.metrics_port:
            ports[settings.metrics_port] = [health, web.get("/metrics", self.monitor.metrics)]
        for port, routes in ports.items():
            application = web.Application(client_max_size=LARGEST_BODY)
            application.add_routes(routes)
            runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            try:
                await web.TCPSite(runner, port=port).start()
            except OSError as error:
                raise SetupError(
                    f"Cannot listen on port {port}: is it in use, or reserved for root?"
                ) from error
