"""How much one sender may ask for. What is past the limit is dropped before it costs a write or a call."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from tgbot.model.limits import MINUTE
from tgbot.settings import Settings

TAPS_A_MINUTE = 120
COMMANDS_A_MINUTE = 60


class Allowance(NamedTuple):
    sender: int
    is_tap: bool


class RateLimit:
    """Counted by each worker for itself: forgetting the count loses nothing."""

    def __init__(self, settings: Settings) -> None:
        # Where chats may be written to faster than Telegram allows, people may answer faster too.
        self._scale = max(settings.chat_sends_per_second, 1)
        self._minute = 0
        self._used: Counter[Allowance] = Counter()
        self._warned: dict[Allowance, float] = {}

    def use(self, allowance: Allowance, now: float) -> Literal["serve", "warn", "drop"]:
        if (minute := int(now // MINUTE)) != self._minute:
            self._minute, self._used, self._warned = minute, Counter(), {}
        self._used[allowance] += 1
        if self._used[allowance] <= (TAPS_A_MINUTE if allowance.is_tap else COMMANDS_A_MINUTE) * self._scale:
            return "serve"
        # A tap's warning is a pop-up, which can be repeated. A command's is a message.
        if allowance in self._warned and (not allowance.is_tap or now < self._warned[allowance] + 1):
            return "drop"
        self._warned[allowance] = now
        return "warn"

    def give_back(self, allowances: Iterable[Allowance]) -> None:
        """For updates that could not be stored, and so will come again."""
        self._used -= Counter(allowances)
