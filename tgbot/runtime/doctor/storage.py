"""The checks of Redis, the disk and the backups. They write nothing to Redis."""

import asyncio
import os
import shutil
from collections.abc import AsyncGenerator, Callable, Mapping
from functools import partial
from pathlib import Path
from random import SystemRandom

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from tgbot.actions.operator import operator_id
from tgbot.model.limits import HOUR
from tgbot.runtime.backup_folder import BackupFolder
from tgbot.runtime.doctor.findings import Finding, judged
from tgbot.runtime.lasting_disk import data_dir_warning
from tgbot.service import Service
from tgbot.settings import Settings, SetupError
from tgbot.store.backup.loading import require_no_half_restore
from tgbot.store.backup.reading import holds_documents
from tgbot.store.connection import NO_INFO, connect, eviction_trouble, persistence_trouble
from tgbot.store.data_files import disk_is_full
from tgbot.store.documents import Documents
from tgbot.store.owner import another_bots, current_version, known_owner, noted_version

_MEGABYTE = 1 << 20
_LEAST_FREE = 200 * _MEGABYTE
_OLDEST_BACKUP = 26 * HOUR  # each day's is written within an hour of midnight


class Storage:
    def __init__(self, settings: Settings, environ: Mapping[str, str], now: Callable[[], float]) -> None:
        self._settings, self._now = settings, now
        self._disk_warning = data_dir_warning(settings, environ)
        self._is_empty = False
        self.operator = settings.operator_id  # after `check`, also one who has opened the link

    async def check(self) -> AsyncGenerator[Finding, None]:
        for finding in await self._check_redis():
            yield finding
        yield await asyncio.to_thread(self._check_disk)
        yield self._check_permanence()
        yield await asyncio.to_thread(self._check_backup)

    async def _check_redis(self) -> list[Finding]:
        settings = self._settings
        # Unlike Path's, this never raises. The disk's check reports a folder that cannot be entered.
        if settings.redis_url is None and not os.path.isdir(settings.data_dir / "redis"):  # noqa: ASYNC240, PTH112
            self._is_empty = True
            return [_check_unborn_redis(settings.data_dir)]
        try:
            # Borrowing joins a running private Redis, and starts one only if the locks show that none runs.
            async with connect(settings, borrow=True) as redis:
                return [*await _check_server(redis), await self._check_data(redis)]
        except SetupError as error:
            return [Finding("FAIL", "Redis", str(error))]
        except RedisError as error:
            trouble = f"It broke off or refused a command ({type(error).__name__}). Look at its log."
            return [Finding("FAIL", "Redis", trouble)]

    async def _check_data(self, redis: Redis) -> Finding:
        settings, ours = self._settings, self._settings.bot_id
        self._is_empty = not await holds_documents(redis)
        owner = await known_owner(redis, ours)
        if owner not in (None, ours, str(settings.previous_bot_id)):
            return Finding("FAIL", "Data", str(another_bots(str(owner), ours)))
        try:
            await require_no_half_restore(redis)
        except SetupError as error:
            return Finding("FAIL", "Data", str(error))
        if (await noted_version(redis) or (0, 0)) > current_version():
            return Finding("FAIL", "Data", "A newer release has used it. Upgrade, or restore a backup.")
        service = Service(Documents(redis), self._now, SystemRandom())
        self.operator = await service.read(partial(operator_id, configured=settings.operator_id))
        if owner is None:
            return Finding("ok", "Data", "It belongs to no bot yet, and will be this one's.")
        moving = f"It belongs to bot {owner}, and moves to this one at the next start."
        return Finding("ok", "Data", "It belongs to this bot." if owner == ours else moving)

    def _check_disk(self) -> Finding:
        wanted = self._settings.data_dir.absolute()
        folder = next(each for each in (wanted, *wanted.parents) if os.path.exists(each))  # noqa: PTH110
        if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
            trouble = f"{wanted} cannot be written. Run this as the bot's user, or set another DATA_DIR."
            return Finding("FAIL", "Disk", trouble)
        free = 0 if disk_is_full(folder) else shutil.disk_usage(folder).free
        room = f"{free // _MEGABYTE:,} MB are free for {wanted}."
        return judged(
            "Disk", f"Only {room} Make room, or move DATA_DIR." if free < _LEAST_FREE else None, room
        )

    def _check_permanence(self) -> Finding:
        if self._disk_warning is None:
            return Finding("ok", "Volume", "Nothing suggests that a restart or a deploy wipes it.")
        return Finding("warn" if self._settings.redis_url else "FAIL", "Volume", self._disk_warning)

    def _check_backup(self) -> Finding:
        folder = BackupFolder(self._settings.data_dir, self._now)
        if (latest := folder.latest()) is None:
            if self._is_empty:
                return Finding("ok", "Backup", "There is nothing to back up yet.")
            found = f"There is none in {folder.path}."
        else:
            age = max(self._now() - latest, 0)
            found = f"The last was written {age / HOUR:.1f} hours ago."
            if age <= _OLDEST_BACKUP:
                return Finding("ok", "Backup", found)
        if self._disk_warning and self._settings.redis_url:
            return Finding("warn", "Backup", f"{found} This host keeps none, so make them from elsewhere.")
        remedy = "A running bot writes one a day: check that it runs with this DATA_DIR, and read its log."
        return Finding("FAIL", "Backup", f"{found} {remedy}")


def _check_unborn_redis(data_dir: Path) -> Finding:
    """Nothing is created, or a doctor run by root would leave a folder that the bot cannot use."""
    if not (shutil.which("redis-server") or shutil.which("valkey-server")):
        return Finding("FAIL", "Redis", "There is no redis-server. Install one, or set REDIS_URL.")
    advice = "Start the bot, or give this command the bot's DATA_DIR or REDIS_URL."
    return Finding("skip", "Redis", f"The bot has never run in {data_dir}. {advice}")


async def _check_server(redis: Redis) -> list[Finding]:
    """Connecting has already refused a cluster, and a version that is too old."""
    try:
        info = await redis.info()
    except ResponseError:
        return [Finding("warn", "Redis", NO_INFO)]
    trouble = None
    if info.get("role") == "slave":
        trouble = "It is a replica, which takes no writes. Point REDIS_URL at the primary."
    elif 0 < info.get("maxmemory", 0) <= info.get("used_memory", 0):
        trouble = "Its memory is full. Raise `maxmemory`, or choose a larger plan."
    unsaid = Finding("warn", "Persistence", "Redis does not say whether it persists. Ask your host.")
    persistence = judged("Persistence", persistence_trouble(info), "Redis keeps an append-only file.")
    return [
        judged("Redis", trouble, f"It is version {info.get('redis_version')}, and not a cluster."),
        persistence if "aof_enabled" in info else unsaid,
        judged("Eviction", eviction_trouble(info), "Redis never evicts keys."),
    ]
