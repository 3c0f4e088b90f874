"""Making one Bot API call for a feed, and the answers that mean the same for every feed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from telegram.error import TelegramError

from tgbot.actions.people import arrival, groups
from tgbot.chat.client.failures import Failure, classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.pins import pin_board
from tgbot.chat.screen import Screen
from tgbot.chat.state.queued import QueuedMessage
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.outbox import Claim, Release

log = logging.getLogger(__name__)

PASSING = ("flooded", "not_sent", "unsure")  # failures after which the same call is tried again
_LONGEST_BACK_OFF = 15  # seconds
_LONGEST_BETWEEN_COPIES = 180


class Upload(NamedTuple):
    name: str
    make: Callable[[], bytes]  # slow, so it runs in a thread
    instead: Screen | None = None  # what to send if the file cannot be, when the caption would not do


class Call(NamedTuple):
    """It posts the screen, unless it names messages to change."""

    screen: Screen = Screen("")
    upload: Upload | None = None  # the screen is then its caption
    ring: bool = False
    edit: int | None = None
    captioned: bool = False  # the message to edit has a picture, which stays
    method: str = ""  # for the message to edit, in place of a new screen: it pins it, or takes its buttons
    delete: tuple[int, ...] = ()

    @property
    def posts(self) -> bool:
        return not (self.edit or self.delete)


# It runs when the message's turn comes, and returns None if there is nothing to send.
Deliverer: TypeAlias = Callable[[Any, Service, Telegram], Awaitable[Call | None]]
DELIVERERS: dict[type[QueuedMessage], Deliverer] = {}


def delivers(*kinds: type[QueuedMessage]) -> Callable[[Deliverer], Deliverer]:
    def register(deliverer: Deliverer) -> Deliverer:
        DELIVERERS.update(dict.fromkeys(kinds, deliverer))
        return deliverer

    return register


class Caller:
    def __init__(self, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._telegram, self._service, self._alerts = telegram, service, alerts

    async def make(self, chat: int, thread: int | None, call: Call) -> int | Failure | None:
        """The id of a new message, or what went wrong."""
        content = await self._render(call.upload.make) if call.upload else b""
        if call.upload and not content:
            return Failure("rejected")
        try:
            sent = await (
                self._post(chat, thread, call, content)
                if call.posts
                else self._change(chat, thread, call, content)
            )
        except TelegramError as error:
            failure = classify(error)
            if failure.kind in ("not_sent", "unsure"):
                self._alerts.failing("sending")
            return None if failure.kind == "unchanged" else failure
        self._alerts.working("sending")
        return sent

    async def _post(self, chat: int, thread: int | None, call: Call, content: bytes) -> int | None:
        if call.upload is None:
            return await self._telegram.show(chat, call.screen, thread=thread, ring=call.ring)
        if call.upload.name.endswith(".png"):
            return await self._telegram.show_picture(
                chat, content, call.screen, thread=thread, ring=call.ring
            )
        await self._telegram.upload(chat, thread, call.upload.name, content, call.screen.text)
        return None

    async def _change(self, chat: int, thread: int | None, call: Call, png: bytes) -> None:
        if call.delete:
            await self._telegram.delete(chat, call.delete)
        elif call.edit and call.method == "pinChatMessage":
            await pin_board(self._telegram, chat, thread, call.edit)
        elif call.edit and call.method:
            await self._telegram.call(call.method, chat_id=chat, message_id=call.edit)
        elif call.edit and png:
            await self._telegram.replace_picture(chat, call.edit, png, call.screen)
        elif call.edit and call.captioned:
            await self._telegram.replace_caption(chat, call.edit, call.screen)
        elif call.edit:
            await self._telegram.replace(chat, call.edit, call.screen)

    async def _render(self, make: Callable[[], bytes]) -> bytes:
        try:
            return await asyncio.to_thread(make)
        except Exception:
            log.exception("A picture or a record could not be made")
            self._alerts.fault()
            return b""

    async def learn(self, chat: int, failure: Failure) -> bool:
        """Act on what an error says about a whole chat. Returns whether it said anything."""
        if failure.kind == "migrated":
            await self._service.run(partial(groups.migrate, old_id=chat, new_id=failure.new_chat))
        elif failure.kind == "account_deleted":
            await self._service.run(partial(arrival.account_deleted, user=chat))
        elif failure.kind == "shut_out" and chat > 0:
            await self._service.run(partial(arrival.set_reachable, user=chat, reachable=False))
        else:
            return False
        return True

    def retry(self, claim: Claim, failure: Failure, *, posted: bool) -> Release:
        """A message that was `posted` may have arrived. Its repeats are then silent, and spread out."""
        is_copy = posted and failure.kind == "unsure"
        unsure = is_copy or (posted and claim.unsure)
        if failure.kind == "flooded":
            return Release("retry", wait=failure.wait, flooded=True, unsure=unsure)
        waited = self._service.now() - claim.since
        if is_copy:
            wait = min(max(2 * waited, 1), _LONGEST_BETWEEN_COPIES) if claim.unsure else 1
        else:
            wait = min(max(waited / 2, 0.5), _LONGEST_BACK_OFF)
        return Release("retry", wait=wait, unsure=unsure)
