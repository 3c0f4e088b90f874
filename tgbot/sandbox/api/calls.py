"""The record of the bot's calls."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..model.chats import Chat
from ..protocol.wire import Params


@dataclass(slots=True)
class Call:
    """`status` is 0 when no proper reply went out; `injected` says that a fault decided it."""

    method: str
    chat_id: int | None
    at: float
    params: Params = field(repr=False)
    status: int = 0
    description: str = ""
    injected: bool = False


class CallLog:
    """Iterate for the calls still retained, in the order they ended. The counts cover all calls."""

    def __init__(self, history: int | None) -> None:
        # The 400s and 429s that the bot earned: injected ones are left out.
        self.refusals: list[Call] = []
        self._history = history
        self._calls: deque[Call] = deque(maxlen=history)
        self._counts: Counter[tuple[str, int | None, int]] = Counter()

    def __iter__(self) -> Iterator[Call]:
        return iter(tuple(self._calls))

    def add(self, call: Call) -> None:
        self._calls.append(call)
        self._counts[call.method, call.chat_id, call.status] += 1
        if call.status in (400, 429) and not call.injected:
            self.refusals.append(call)
            if self._history:
                del self.refusals[: -self._history]

    def count(self, *methods: str, chat: Chat | None = None, status: int | None = None) -> int:
        return sum(
            count
            for (method, chat_id, outcome), count in self._counts.items()
            if (not methods or method in methods)
            and (chat is None or chat_id == chat.id)
            and status in (None, outcome)
        )

    def clear(self) -> None:
        self.refusals.clear()
        self._calls.clear()
        self._counts.clear()
