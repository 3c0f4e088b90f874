"""The state of the whole bot, for /status, /healthz and the metrics."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis.exceptions import RedisError

from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.monitoring.reports import Status
from tgbot.store.deadlines import Deadlines
from tgbot.store.inbox import Inbox
from tgbot.store.outbox import Outbox


class Monitor:
    def __init__(
        self, inbox: Inbox, outbox: Outbox, deadlines: Deadlines, alerts: Alerts, now: Callable[[], float]
    ) -> None:
        self._inbox, self._outbox, self._deadlines, self._alerts, self._now = (
            inbox,
            outbox,
            deadlines,
            alerts,
            now,
        )
        self._started = now()

    async def status(self) -> Status:
        now = self._now()
        tables = await self._deadlines.open_tables()
        return Status(
            max(now - self._started, 0), tables, *await self._inbox.counts(), *await self._outbox.backlog(now)
        )

    async def health(self, request: web.Request) -> web.Response:
        """Unhealthy only without Redis: restarting the bot would not cure an outage of Telegram's."""
        try:
            async with asyncio.timeout(3):
                await self._inbox.require_writable()
        except (RedisError, TimeoutError):
            return web.Response(status=503, text="Redis is away\n")
        return web.Response(
            text="ok, but Telegram is away\n" if self._alerts.is_down("receiving") else "ok\n"
        )

    async def metrics(self, request: web.Request) -> web.Response:
        if status := await self._status_or_none():
            metrics.OPEN_TABLES.set(status.tables)
            metrics.INBOX_DEPTH.set(status.updates_waiting)
            metrics.OUTBOX_DEPTH.set(status.feeds_behind)
            metrics.OUTBOX_AGE.set(status.oldest_feed)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _status_or_none(self) -> Status | None:
        try:
            async with asyncio.timeout(3):
                return await self.status()
        except (RedisError, TimeoutError):
            return None
