"""Telegram's limits on how fast a bot may send and edit."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from ..protocol.wire import too_many_requests

CHAT_BURST = 3
GROUP_PER_MINUTE = 20
OVERALL_PER_SECOND = 30

_ROUNDING = 1e-6  # A Unix time in a float is only this exact.


class FloodLimits:
    def __init__(self, now: Callable[[], float], enabled: bool) -> None:
        self.enabled = enabled
        self._now = now
        # Each chat has a token bucket that gains one a second. Only the time when it will be full is kept.
        self._full_at: dict[int, float] = {}
        self._groups: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=GROUP_PER_MINUTE))
        self._overall: deque[float] = deque(maxlen=OVERALL_PER_SECOND)

    def spend(self, chat_id: int) -> None:
        """Count one message, or raise 429 and count nothing."""
        if not self.enabled:
            return
        now = self._now()
        full_at = max(self._full_at.get(chat_id, now), now)
        windows = [(self._overall, 1), (self._groups[chat_id], 60)] if chat_id < 0 else [(self._overall, 1)]
        free_at = [sent[0] + seconds for sent, seconds in windows if len(sent) == sent.maxlen]
        wait = max([full_at - (CHAT_BURST - 1), *free_at]) - now - _ROUNDING
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        self._full_at[chat_id] = full_at + 1
        for sent, _ in windows:
            sent.append(now)
