"""The backups that the bot makes by itself, in DATA_DIR: one a day, and one before a migration."""

import asyncio
import logging
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from redis.asyncio import Redis

from tgbot.runtime.backups import back_up
from tgbot.settings import SetupError
from tgbot.store.backup.file import PARTIAL
from tgbot.store.backup.reading import holds_documents
from tgbot.store.owner import Version, current_version, note_current_version, stored_version
from tgbot.version import VERSION

log = logging.getLogger(__name__)

_KEPT = 7
_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"


class BackupFolder:
    def __init__(self, data_dir: Path, now: Callable[[], float]) -> None:
        self.path, self._now = data_dir / "backups", now

    def latest(self) -> float | None:
        """When the newest backup that is still there was written."""
        times = []
        with suppress(OSError):
            for path in self.path.glob(f"{_DATE}*.backup"):
                with suppress(FileNotFoundError):
                    times.append(path.stat().st_mtime)
        return max(times, default=None)

    async def write_daily(self, redis: Redis) -> bool:
        """Write today's unless there is one, and only then delete the oldest. Returns whether there is one.

        An empty store is skipped, so that after a loss the good backups stay.
        """
        today = self._today()
        path = self.path / f"{today}.backup"
        if path.exists():
            return True
        if not await holds_documents(redis):
            return False
        await self._write(redis, path)
        log.info("Backed up to %s", path)
        await asyncio.to_thread(self._prune, today)
        return True

    async def write_before_migration(self, redis: Redis) -> None:
        """Save data of an older format for the release that wrote it. Nothing may be written until then."""
        found = await stored_version(redis)
        if found and found > current_version():
            return
        if found and found < current_version() and await holds_documents(redis):
            try:
                await self._write_older(redis, found)
            except OSError as error:
                raise SetupError(
                    f"The data must be backed up before this release changes its format, and {self.path} "
                    f"cannot be written: {error.strerror}. Make room, or set DATA_DIR. Nothing was changed."
                ) from None
        await note_current_version(redis)

    async def _write_older(self, redis: Redis, version: Version) -> None:
        path = self.path / f"{self._today()}.before-{VERSION}.backup"
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}{PARTIAL}")
        try:
            await self._write(redis, draft, version)
            # Otherwise another worker has saved it first, and ours may hold some of what that one then wrote.
            if await stored_version(redis) == version:
                draft.replace(path)
                log.info("Backed up to %s, before this release changes the stored format", path)
        finally:
            draft.unlink(missing_ok=True)

    async def _write(self, redis: Redis, path: Path, older: Version | None = None) -> None:
        for folder in (self.path.parent, self.path):
            await asyncio.to_thread(folder.mkdir, mode=0o700, parents=True, exist_ok=True)
        await back_up(redis, path, self._now, older)
        os.utime(path, (self._now(), self._now()))

    def _today(self) -> str:
        return f"{datetime.fromtimestamp(self._now(), UTC):%Y-%m-%d}"

    def _prune(self, today: str) -> None:
        """By count and not by age, so that neither a wrong clock nor a long stop costs them all."""
        # Those dated after today are kept last, or a clock that was once ahead would keep them for good.
        daily = sorted(
            self.path.glob(f"{_DATE}.backup"), key=lambda path: (path.stem <= today, path.stem), reverse=True
        )
        drafts = self.path.glob(f".*{_DATE}.*{PARTIAL}")
        unwanted = daily[_KEPT:] + [path for path in drafts if today not in path.name]
        if (
            len(daily) >= _KEPT
        ):  # a migration's goes with the daily one of its day, since /forget counts on that
            oldest = min(path.stem for path in daily[:_KEPT])
            unwanted += [path for path in self.path.glob(f"{_DATE}.before-*.backup") if path.name < oldest]
        for path in unwanted:
            with suppress(FileNotFoundError):  # another worker was first
                path.unlink()
