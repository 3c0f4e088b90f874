"""The state of the whole bot, for /status, /healthz and the metrics."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.monitoring.reports import Status
from tgbot.runtime.backup_folder import BackupFolder
from tgbot.store.counts import read_counts
from tgbot.store.deadlines import Deadlines
from tgbot.store.inbox import Inbox
from tgbot.store.outbox import Outbox


class Monitor:
    def __init__(
        self,
        redis: Redis,
        inbox: Inbox,
        outbox: Outbox,
        backups: BackupFolder,
        alerts: Alerts,
        now: Callable[[], float],
    ) -> None:
        self._redis, self._inbox, self._outbox, self._deadlines = redis, inbox, outbox, Deadlines(redis)
        self._backups, self._alerts, self._now = backups, alerts, now
        self._started = now()

    async def status(self) -> Status:
        now, latest = self._now(), await asyncio.to_thread(self._backups.latest)
        return (await self._load())._replace(
            backup_age=None if latest is None else max(now - latest, 0),
            counts=await read_counts(self._redis, now),
        )

    async def _load(self) -> Status:
        """The part that the metrics need."""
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
                return await self._load()
        except (RedisError, TimeoutError):
            return None
