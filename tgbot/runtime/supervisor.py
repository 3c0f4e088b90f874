"""Keeps a worker's loops going through outages and errors, until the worker is told to stop."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

from telegram.error import InvalidToken, RetryAfter, TelegramError

from tgbot.chat.client.failures import retry_after
from tgbot.monitoring.alerts import Alerts
from tgbot.monitoring.reports import Link
from tgbot.settings import SetupError
from tgbot.store.errors import is_outage
from tgbot.tasks import cancel, pause

Step: TypeAlias = Callable[[], Awaitable[None]]

_TIME_TO_FINISH = 5  # seconds, of the ten in which SIGTERM is obeyed
_LONGEST_BACK_OFF = 5  # seconds: Telegram keeps a tap for only 150


class Supervisor:
    def __init__(self, stopping: asyncio.Event, alerts: Alerts) -> None:
        self._stopping, self._alerts = stopping, alerts

    async def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Until the work ends, or is told to stop and has had its time to finish."""
        task = asyncio.create_task(work)
        task.add_done_callback(lambda _: self._stopping.set())
        await self._stopping.wait()
        await asyncio.wait([task], timeout=_TIME_TO_FINISH)
        await cancel([task])
        if not task.cancelled():
            task.result()

    @asynccontextmanager
    async def in_background(self, chores: Iterable[Coroutine[Any, Any, object]]) -> AsyncIterator[None]:
        """A chore that raises stops the worker, and its error is raised when the block ends."""
        tasks = [asyncio.create_task(chore) for chore in chores]
        for task in tasks:
            task.add_done_callback(self._stop_if_failed)
        try:
            yield
        finally:
            await cancel(tasks)
        for task in tasks:
            if not task.cancelled():
                task.result()

    async def wake_on_stop(self, *sleepers: asyncio.Event) -> None:
        await self._stopping.wait()
        for sleeper in sleepers:
            sleeper.set()

    async def repeat(self, step: Step, link: Link = "receiving") -> None:
        while await self.until_done(step, link):
            pass

    async def until_done(self, step: Step, link: Link = "receiving") -> bool:
        """Try, ever more slowly, until it works. False if the worker stops first.

        `link` is what an error of Telegram's is reported as.
        """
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
                self._alerts.failing(link)
                wait = retry_after(error) if isinstance(error, RetryAfter) else wait
            except Exception as error:
                if is_outage(error):
                    self._alerts.failing("redis")
                else:
                    self._alerts.set_aside(error)
            await pause(self._stopping, wait)
        return False

    def _stop_if_failed(self, task: asyncio.Task[object]) -> None:
        if not task.cancelled() and task.exception():
            self._stopping.set()
