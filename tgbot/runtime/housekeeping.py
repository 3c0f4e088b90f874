"""The chores: daily backups of any Redis, and looking after the private one's files and disk."""

import asyncio
import logging
from collections.abc import Callable
from math import inf

from redis.asyncio import Redis

from tgbot.model.limits import HOUR
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.backup_folder import BackupFolder
from tgbot.settings import Settings, SetupError
from tgbot.store.data_files import disk_is_full, rewrite_if_due

log = logging.getLogger(__name__)

_LOOK_EVERY = 60  # seconds


class Housekeeping:
    def __init__(self, redis: Redis, settings: Settings, now: Callable[[], float], alerts: Alerts) -> None:
        self._redis, self._data_dir, self._now, self._alerts = redis, settings.data_dir, now, alerts
        self._is_private = settings.redis_url is None
        self._backups = BackupFolder(settings.data_dir, now)
        self._backup_tried = -inf

    async def step(self) -> None:
        await self.do_chores()
        await asyncio.sleep(_LOOK_EVERY)

    async def do_chores(self) -> None:
        if self._alerts.is_down("redis"):
            await self._check_disk()
        if abs(self._now() - self._backup_tried) >= HOUR:
            await self.back_up()
        # The demo's stand-in for Redis has no files.
        if self._is_private and (files := self._data_dir / "redis").exists():
            await rewrite_if_due(self._redis, files, self._now())

    async def back_up(self) -> None:
        try:
            if not await self._backups.write_daily(self._redis):
                return  # the store is empty, and its first backup should not wait for an hour
        except (OSError, SetupError) as error:
            log.error("The daily backup failed: %s", getattr(error, "strerror", None) or error)
            self._alerts.backup_failed()
            await self._check_disk()
        self._backup_tried = self._now()

    async def _check_disk(self) -> None:
        """With another Redis, a full disk here stops only the backups."""
        if self._is_private and await asyncio.to_thread(disk_is_full, self._data_dir):
            self._alerts.disk_full()
