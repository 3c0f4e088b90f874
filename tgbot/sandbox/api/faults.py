"""Ways for Telegram to misbehave on demand."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal

from ..model.chats import Chat
from ..protocol.wire import ApiError, too_many_requests
from .calls import Call

Reply = int | Literal["garbage", "hang", "close"]
CarryOut = bool | Literal["late"]


@dataclass(eq=False)
class Fault:
    reply: Reply
    matches: Callable[[Call], bool]
    times: int | None
    carry_out: CarryOut
    error: ApiError | None
    hits: int = 0
    cleared: asyncio.Event = field(default_factory=asyncio.Event)
    late_calls: list[Callable[[], object]] = field(default_factory=list)

    def clear(self) -> None:
        """Match no more calls, carry out the late ones, and close the connections that hang."""
        self.cleared.set()
        while self.late_calls:
            self.late_calls.pop(0)()

    def __enter__(self) -> "Fault":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()


class Faults:
    def __init__(self) -> None:
        # Real seconds added to every call: half on the way in, half on the way out.
        self.latency = 0.0
        self._faults: list[Fault] = []

    def add(
        self,
        reply: Reply,
        *methods: str,
        chat: Chat | None = None,
        when: Callable[[Call], bool] | None = None,
        times: int | None = None,
        carry_out: CarryOut = False,
        retry_after: int = 1,
        description: str | None = None,
    ) -> Fault:
        """Answer matching calls with an HTTP status, with garbage, or not at all.

        With `carry_out` the call takes effect all the same: at once, or ("late") when the fault is cleared.
        """

        def matches(call: Call) -> bool:
            return (
                (not methods or call.method in methods)
                and (chat is None or call.chat_id == chat.id)
                and (when is None or when(call))
            )

        error = None
        if reply == 429:
            error = too_many_requests(retry_after)
        elif isinstance(reply, int):
            error = ApiError(reply, description or HTTPStatus(reply).phrase)
        elif reply not in ("garbage", "hang", "close"):
            raise ValueError(f'A fault replies with a status, "garbage", "hang" or "close", not {reply!r}')
        self._faults.append(Fault(reply, matches, times, carry_out, error))
        return self._faults[-1]

    def clear(self) -> None:
        while self._faults:
            self._faults.pop(0).clear()

    def take_for(self, call: Call) -> Fault | None:
        """The first fault that applies to this call, which counts as one of its hits."""
        for fault in self._faults:
            if not fault.cleared.is_set() and fault.hits != fault.times and fault.matches(call):
                fault.hits += 1
                return fault
        return None
