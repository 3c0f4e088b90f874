"""Updates waiting for the bot, and long polling for them."""

import asyncio
import bisect
import random
from collections.abc import Callable
from dataclasses import dataclass

from ..protocol.wire import ApiError, Json

TAP_LIFETIME = 150
_LIFETIME = 24 * 3600
_QUIET_WEEK = 7 * 24 * 3600
_ONLY_ON_REQUEST = ("chat_member", "message_reaction", "message_reaction_count")


@dataclass(eq=False, slots=True)
class Waiting:
    update: Json
    expires_at: float
    # A repeat has an id that was confirmed before, so no offset may drop it until it has gone out.
    is_unsent_repeat: bool = False

    @property
    def id(self) -> int:
        return int(self.update["update_id"])


class UpdateQueue:
    def __init__(self, now: Callable[[], float], rng: random.Random, on_change: Callable[[], None]) -> None:
        self.allowed: list[str] = []
        self.last: Json | None = None
        self.on_arrival: Callable[[], None] = lambda: None
        self._now = now
        self._random = rng
        self._on_change = on_change
        self._waiting: list[Waiting] = []
        self._next_id = rng.randrange(500_000_000, 900_000_000)
        self._last_at: float | None = None
        self._poller: asyncio.Future[ApiError | None] | None = None

    @property
    def polling(self) -> bool:
        """Whether a getUpdates call is waiting for news right now."""
        return self._poller is not None and not self._poller.done()

    def waiting(self) -> list[Waiting]:
        """What the bot has not confirmed and Telegram has not yet thrown away."""
        now = self._now()
        self._waiting = [entry for entry in self._waiting if entry.expires_at >= now]
        return self._waiting

    def push(self, kind: str, payload: Json) -> Json | None:
        """Queue an update, unless the bot has not asked for its kind."""
        if kind not in self.allowed if self.allowed else kind in _ONLY_ON_REQUEST:
            return None
        if self._last_at is not None and self._now() - self._last_at >= _QUIET_WEEK:
            self._next_id = self._random.randrange(1, 400_000_000)
        self._last_at = self._now()
        self.last = {"update_id": self._next_id, kind: payload}
        self._next_id += 1
        update = self.last
        self._enqueue(update, repeat=False)
        return update

    def repeat(self, update: Json) -> None:
        self._enqueue(update, repeat=True)

    def confirm(self, entry: Waiting) -> None:
        self._keep([other for other in self._waiting if other is not entry])

    def drop_all(self) -> None:
        self._keep([])

    def interrupt_poller(self, error: ApiError | None = None) -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(error)

    async def poll(self, offset: int, limit: int, seconds: float) -> list[Json]:
        self.interrupt_poller(
            ApiError(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        )
        if offset < 0:
            self._keep(self._waiting[offset:])
        elif offset <= self._next_id:  # A higher offset dates from before the ids restarted.
            self._keep([entry for entry in self._waiting if entry.id >= offset or entry.is_unsent_repeat])
        if not self.waiting() and seconds > 0:
            self._poller = poller = asyncio.get_running_loop().create_future()
            try:
                await asyncio.wait([poller], timeout=seconds)
                if poller.done() and (error := poller.result()):
                    raise error
            finally:
                poller.cancel()
        batch = self.waiting()[:limit]
        for entry in batch:
            entry.is_unsent_repeat = False
        return [entry.update for entry in batch]

    def _enqueue(self, update: Json, *, repeat: bool) -> None:
        lifetime = TAP_LIFETIME if "callback_query" in update else _LIFETIME
        bisect.insort(self._waiting, Waiting(update, self._now() + lifetime, repeat), key=lambda e: e.id)
        self.interrupt_poller()
        self.on_arrival()

    def _keep(self, entries: list[Waiting]) -> None:
        self._waiting = entries
        self._on_change()
