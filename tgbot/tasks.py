"""Work under way in the background."""

import asyncio
from collections.abc import Collection, Coroutine
from contextlib import suppress
from typing import Any

# Seconds between an idle worker's looks for what another has left. Its own work wakes it at once.
LOOK_EVERY = 8.0


class Tasks:
    """Tasks that can be counted and waited for. Each must deal with its own errors."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish_one(self) -> None:
        await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        await cancel(self._running)


async def cancel(tasks: Collection[asyncio.Task[Any]]) -> None:
    """Insists, since on Python 3.11 a cancellation can get lost inside redis-py."""
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)


async def pause(woken_by: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await woken_by.wait()
