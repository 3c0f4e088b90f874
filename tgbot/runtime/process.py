"""The bot as an operating-system process."""

import asyncio
import gc
import logging
import os
import signal
from collections.abc import Callable
from contextlib import suppress

from tgbot.runtime.lasting_disk import data_dir_warning
from tgbot.runtime.worker import Worker
from tgbot.settings import Settings
from tgbot.store.connection import connect, durability_warnings

log = logging.getLogger(__name__)

_OPEN_FILES = 10_000


def on_stop_signal(stop: Callable[[], None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C interrupts instead
            asyncio.get_running_loop().add_signal_handler(number, stop)


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is less than the app's on pages."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


async def serve(settings: Settings) -> None:
    allow_many_sockets()
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    async with connect(settings) as redis:
        worker = Worker(settings, redis)
        # What start-up has built lives for good, and a move leaves few cycles, so collect seldom.
        gc.freeze()
        gc.set_threshold(20_000)
        warnings = [*await durability_warnings(redis), data_dir_warning(settings, os.environ)]
        await worker.run(stopping, list(filter(None, warnings)), greet=True)
    log.info("Stopped")
