"""Who is served, and how often."""

from collections import Counter
from typing import Literal

from tgbot.chat.handlers.request import Origin
from tgbot.model.limits import MINUTE
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.settings import Settings

TAPS_A_MINUTE = 120
COMMANDS_A_MINUTE = 60


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._allowed, self._operator = settings.allowed_chats, settings.operator_id
        # Where chats may be written to faster than Telegram allows, people may answer faster too.
        self._scale = max(settings.chat_sends_per_second, 1)
        self._minute = 0
        self._counts: Counter[tuple[int, bool]] = Counter()

    def pace(self, origin: Origin, now: float) -> Literal["go", "warn", "ignore"]:
        """Counted by each worker for itself: forgetting the count loses nothing."""
        if (minute := int(now // MINUTE)) != self._minute:
            self._minute, self._counts = minute, Counter()
        is_tap = origin.tapped is not None
        key = origin.sender.id if origin.sender else origin.chat, is_tap
        self._counts[key] += 1
        over = self._counts[key] - int((TAPS_A_MINUTE if is_tap else COMMANDS_A_MINUTE) * self._scale)
        return "go" if over <= 0 else "warn" if over == 1 or is_tap else "ignore"

    def admits(self, work: UnitOfWork, origin: Origin) -> bool:
        if not self._allowed or origin.chat in self._allowed or origin.chat == self._operator:
            return True
        chats = [origin.chat]
        if origin.in_private:
            player = work.player(origin.chat)
            chats = [*player.groups, *([player.grant.chat] if player.grant else [])] if player else []
        return any({group.id, group.former_id} & self._allowed for group in work.groups(chats))
