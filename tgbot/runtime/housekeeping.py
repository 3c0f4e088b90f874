"""Looks after the private Redis: its daily backups, the rewriting of its files, and its disk."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path

from redis.asyncio import Redis

from tgbot.model.limits import HOUR
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.backups import back_up
from tgbot.settings import SetupError
from tgbot.store.backup.file import PARTIAL
from tgbot.store.backup.reading import holds_documents
from tgbot.store.data_files import disk_is_full
from tgbot.store.rewriting import rewrite_if_due

log = logging.getLogger(__name__)

_BACKUPS_KEPT = 7
_LOOK_EVERY = 60  # seconds


class Housekeeping:
    def __init__(self, redis: Redis, data_dir: Path, now: Callable[[], float], alerts: Alerts) -> None:
        self._redis, self._data_dir, self._now, self._alerts = redis, data_dir, now, alerts
        self._backup_tried = -inf

    async def step(self) -> None:
        await self.do_chores()
        await asyncio.sleep(_LOOK_EVERY)

    async def do_chores(self) -> None:
        if self._alerts.is_down("redis"):
            await self._check_disk()
        if abs(self._now() - self._backup_tried) >= HOUR:
            await self.back_up()
            self._backup_tried = self._now()
        if (files := self._data_dir / "redis").exists():  # the demo's stand-in for Redis has none
            await rewrite_if_due(self._redis, files, self._now())

    async def back_up(self) -> None:
        """Write today's backup unless there is one, and only then delete the oldest.

        An empty store is skipped, so that after a loss the good backups stay.
        """
        folder = self._data_dir / "backups"
        path = folder / f"{datetime.fromtimestamp(self._now(), UTC):%Y-%m-%d}.backup"
        try:
            if path.exists() or not await holds_documents(self._redis):
                return
            await asyncio.to_thread(folder.mkdir, mode=0o700, parents=True, exist_ok=True)
            await back_up(self._redis, path, self._now)
            log.info("Backed up to %s", path)
            await asyncio.to_thread(_prune, folder, path.name)
        except (OSError, SetupError) as error:
            log.error("The daily backup failed: %s", getattr(error, "strerror", None) or error)
            self._alerts.fault()
            await self._check_disk()

    async def _check_disk(self) -> None:
        if await asyncio.to_thread(disk_is_full, self._data_dir):
            self._alerts.disk_full()


def _prune(folder: Path, today: str) -> None:
    """By count and not by age, so that neither a wrong clock nor a long stop costs them all."""
    daily = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"
    # Those dated after today are kept last, or a clock that was once ahead would keep them for good.
    best_first = sorted(folder.glob(daily), key=lambda path: (path.name <= today, path.name), reverse=True)
    drafts = [path for path in folder.glob(f".{daily}.*{PARTIAL}") if not path.name.startswith(f".{today}")]
    for path in best_first[_BACKUPS_KEPT:] + drafts:
        with suppress(FileNotFoundError):  # another worker was first
            path.unlink()
