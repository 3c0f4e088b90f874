"""Catching up a live message: post or edit it, pin it, and take its earlier copies away."""

from collections.abc import Callable
from functools import partial

from telegram.error import TelegramError

from tgbot.chat.client.failures import Failure, classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.caller import Caller
from tgbot.chat.delivery.calls import NextCall, checksum
from tgbot.chat.delivery.live.presenters import PRESENTERS, SELF_STARTING, Showing
from tgbot.discovery import import_all
from tgbot.model.limits import DELETABLE_FOR
from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.screen import Screen
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.service import Service
from tgbot.store.outbox import Claim, Release

_PASSING = ("flooded", "not_sent", "unsure")


class LiveMessages:
    def __init__(self, telegram: Telegram, service: Service, caller: Caller) -> None:
        self._telegram, self._service, self._caller = telegram, service, caller
        import_all("tgbot.chat.delivery")

    async def serve(self, claim: Claim, live_id: str) -> Release:
        live, showing = await self._service.read(partial(self._present, live_id))
        if live is None:
            return Release(called=False)
        if showing is None:
            if left := [*live.superseded, *filter(None, [live.message])]:
                return await self._remove(claim, live, left[0], None)
            return await self._rest(live, None)
        if showing.may_post and (live.message is None or live.serial != live.sent_serial):
            return await self._post(claim, live, showing)
        if live.message and (claim.unsure or live.shown != checksum(showing.screen)):
            return await self._edit(claim, live, showing)
        if live.message and showing.on_pinned and not live.pin_tried:
            return await self._pin(claim, live, showing.on_pinned)
        if live.superseded:
            return await self._remove(claim, live, live.superseded[0], showing)
        return await self._rest(live, showing)

    def _present(self, live_id: str, work: UnitOfWork) -> tuple[LiveMessage | None, Showing | None]:
        stored = work.get(LiveMessage, live_id)
        live = stored or LiveMessage(live_id)
        if live.subject not in PRESENTERS:
            raise Unreadable(f"a live message about {live.subject}", newer=True)
        if stored is None and live.subject not in SELF_STARTING:
            return None, None
        showing = PRESENTERS[live.subject](work, live, self._telegram.username)
        return (live, showing) if stored or showing else (None, None)

    async def _post(self, claim: Claim, live: LiveMessage, showing: Showing) -> Release:
        call = NextCall(showing.screen, ring=showing.ring and not claim.unsure)
        sent = await self._caller.make(live.chat, live.thread, call)
        if isinstance(sent, Failure):
            return await self._failed(claim, live, showing, sent)

        def posted(work: UnitOfWork, stored: LiveMessage) -> None:
            stored.superseded += filter(None, [stored.message])
            stored.message, stored.shown, stored.pin_tried = sent, checksum(showing.screen), False
            stored.sent_serial, stored.touched = live.serial, work.now
            stored.posted[sent or 0] = work.now
            if showing.on_posted:
                showing.on_posted(work)

        await self._update(live, posted)
        return Release("more")

    async def _edit(self, claim: Claim, live: LiveMessage, showing: Showing) -> Release:
        failure = await self._caller.make(live.chat, live.thread, NextCall(showing.screen, edit=live.message))
        if not isinstance(failure, Failure):

            def edited(work: UnitOfWork, stored: LiveMessage) -> None:
                stored.shown, stored.wake_at = checksum(showing.screen), showing.wake_at

            await self._update(live, edited)
            has_more = showing.final or live.superseded or (showing.on_pinned and not live.pin_tried)
            return Release("more" if has_more else "done")
        if failure.kind == "message_gone":
            await self._update(live, partial(_drop_copy, live.message))
            return Release("more")
        if failure.kind == "unsure" and showing.may_post:
            # That edit may yet land, over any later one. So go on in a new message.
            await self._update(live, _supersede)
        elif failure.kind in _PASSING:
            return self._caller.retry(claim, failure, posted=False)
        return await self._failed(claim, live, showing, failure)

    async def _pin(
        self, claim: Claim, live: LiveMessage, on_pinned: Callable[[UnitOfWork, bool], None]
    ) -> Release:
        failure = await self._try("pinChatMessage", live, live.message, disable_notification=True)
        if failure and failure.kind in _PASSING:
            return self._caller.retry(claim, failure, posted=False)

        def tried(work: UnitOfWork, stored: LiveMessage) -> None:
            stored.pin_tried, stored.pinned = True, failure is None
            on_pinned(work, failure is None)

        await self._update(live, tried)
        return Release("more")

    async def _remove(
        self, claim: Claim, live: LiveMessage, message: int, showing: Showing | None
    ) -> Release:
        is_too_old = self._service.now() - live.posted.get(message, 0) > DELETABLE_FOR
        failure = None if is_too_old else await self._try("deleteMessage", live, message)
        if is_too_old or (failure and failure.kind not in _PASSING):
            if live.pinned:
                await self._try("unpinChatMessage", live, message)
            if showing:
                left = NextCall(Screen(showing.moved_down), edit=message)
                outcome = await self._caller.make(live.chat, live.thread, left)
                failure = outcome if isinstance(outcome, Failure) else None
            else:
                failure = await self._try("editMessageReplyMarkup", live, message)
        if failure and failure.kind in _PASSING:
            return self._caller.retry(claim, failure, posted=False)
        await self._update(live, partial(_drop_copy, message))
        return Release("more")

    async def _failed(self, claim: Claim, live: LiveMessage, showing: Showing, failure: Failure) -> Release:
        if failure.kind in _PASSING:
            return self._caller.retry(claim, failure)
        await self._caller.learn(live.chat, failure)
        # Whatever next marks this feed tries again, unless the chat itself is no more.
        is_gone = failure.kind in ("migrated", "topic_gone", "account_deleted")
        await self._rest(live, None if is_gone else showing)
        return Release()

    async def _rest(self, live: LiveMessage, showing: Showing | None) -> Release:
        def rest(work: UnitOfWork, stored: LiveMessage) -> None:
            if showing and not showing.final:
                stored.wake_at = showing.wake_at
            elif stored.serial == live.serial:  # otherwise it has been asked for again
                work.delete(stored)

        await self._update(live, rest)
        return Release(called=False)

    async def _update(self, live: LiveMessage, change: Callable[[UnitOfWork, LiveMessage], None]) -> None:
        def command(work: UnitOfWork) -> None:
            stored = work.get(LiveMessage, live.id)
            if stored is None and live.subject in SELF_STARTING:
                work.add(stored := LiveMessage(live.id, live.thread))
            if stored:
                change(work, stored)

        await self._service.run(command, expects=[live.key])

    async def _try(self, method: str, live: LiveMessage, message: int | None, **more: bool) -> Failure | None:
        try:
            await self._telegram.call(method, chat_id=live.chat, message_id=message, **more)
        except TelegramError as error:
            return classify(error)
        return None


def _drop_copy(message: int | None, work: UnitOfWork, live: LiveMessage) -> None:
    live.superseded = [other for other in live.superseded if other != message]
    live.posted.pop(message or 0, None)
    if live.message == message:
        live.message = None


def _supersede(work: UnitOfWork, live: LiveMessage) -> None:
    live.superseded += filter(None, [live.message])
    live.message = None
