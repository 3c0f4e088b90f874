"""The page's buttons that move the clock. Whoever owns the clock does the moving."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from ..model.directory import Directory
from ..model.messages import Message

# Moves the clock ahead by so many seconds, or until the condition holds.
Skip: TypeAlias = Callable[[float, Callable[[], bool]], Awaitable[None]]


class Skipping:
    def __init__(self, directory: Directory, skip: Skip) -> None:
        self._world, self._skip = directory.world, skip
        self._task: asyncio.Task[bool] | None = None
        self.busy = False

    async def ahead(self, seconds: float, to_next_message: bool) -> bool:
        """Returns whether the bot sent anything on the way."""
        if self.busy:
            raise ValueError("The clock is already moving")
        self.busy = True
        self._world.changed()
        self._task = asyncio.create_task(self._run(seconds, to_next_message))
        # A reload drops the request, which must not leave the clock half moved.
        return await asyncio.shield(self._task)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self, seconds: float, to_next_message: bool) -> bool:
        sent: list[Message] = []

        def note(event: object) -> None:
            if isinstance(event, Message) and not event.edited:
                sent.append(event)

        self._world.subscribers.append(note)
        try:
            await self._skip(seconds, lambda: to_next_message and bool(sent))
        finally:
            self._world.subscribers.remove(note)
            self.busy = False
            self._world.changed()
        return bool(sent)
