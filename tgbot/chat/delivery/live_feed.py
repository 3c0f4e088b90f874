"""Catching up a live message. Each subject has one presenter, which says what to show now."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tgbot.chat.delivery.calls import Caller
from tgbot.chat.delivery.reconciler import Leftovers, Progress, Showing, reconcile
from tgbot.chat.state.cursor import Slot
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.service import Service
from tgbot.store.outbox import Claim, Release

# Given the bot's name. None takes the message away. One that nobody has asked for has a `serial` of 0.
Presenter: TypeAlias = Callable[[UnitOfWork, LiveMessage, str], Showing | None]

_PRESENTERS: dict[str, Presenter] = {}
_SELF_STARTING: set[str] = set()
_GONE = Showing(None, final=True, leftovers=Leftovers(""))


def presents(subject: str, *, starts_itself: bool = False) -> Callable[[Presenter], Presenter]:
    """With `starts_itself`, a refresh is enough for the presenter to be asked."""

    def register(presenter: Presenter) -> Presenter:
        _PRESENTERS[subject] = presenter
        if starts_itself:
            _SELF_STARTING.add(subject)
        return presenter

    return register


async def serve_live(service: Service, caller: Caller, claim: Claim, live_id: str, bot: str) -> Release:
    live, showing = await service.read(partial(_present, live_id, bot), expects=[(LiveMessage.kind, live_id)])
    if live is None:
        return Release(called=False)
    progress = await reconcile(caller, claim, live.topic, live.slot, showing, service.now())
    if progress.setback == "no_picture" and not progress.release.wait:  # a group may forbid pictures
        showing = showing._replace(picture=None)
        progress = await reconcile(caller, claim, live.topic, live.slot, showing, service.now())
    if progress.failure:
        await caller.learn(live.chat, progress.failure)
    await service.run(partial(_note, live, showing, progress), expects=[live.key])
    # What it shows may depend on its having been posted.
    return progress.release._replace(outcome="more") if progress.did == "post" else progress.release


def _present(live_id: str, bot: str, work: UnitOfWork) -> tuple[LiveMessage | None, Showing]:
    stored = work.get(LiveMessage, live_id)
    live = stored or LiveMessage(live_id)
    if live.subject not in _PRESENTERS:
        raise Unreadable(f"a live message about {live.subject}", newer=True)
    showing = _PRESENTERS[live.subject](work, live, bot) if stored or live.subject in _SELF_STARTING else None
    return (live, showing._replace(anew=live.is_pending)) if showing else (stored, _GONE)


def _note(live: LiveMessage, showing: Showing, progress: Progress, work: UnitOfWork) -> None:
    stored = (
        work.get_or_add(LiveMessage(live.id))
        if live.subject in _SELF_STARTING
        else work.get(LiveMessage, live.id)
    )
    if stored is None:
        return
    stored.slot, stored.wake_at = _merged(live, progress.slot, stored), showing.wake_at
    if progress.did == "post":
        stored.sent_serial, stored.touched = max(stored.sent_serial, live.serial), work.now
        if showing.on_posted:
            showing.on_posted(work)
    elif progress.did == "pin" and showing.on_pinned and progress.slot.current:
        showing.on_pinned(work, bool(progress.slot.current.pinned))
    elif progress.release.outcome == "done" and stored.serial == live.serial:  # else it is asked for again
        # After any other failure, whatever next marks this feed tries again.
        is_gone = progress.failure and progress.failure.kind in ("migrated", "topic_gone", "account_deleted")
        if is_gone or showing.final:
            work.delete(stored)


def _merged(before: LiveMessage, delivered: Slot, stored: LiveMessage) -> Slot:
    """A commit in the meantime may have retired messages, or taken a tapped one as posted."""
    added = [each for each in stored.slot.old if each not in before.slot.old]
    if (tapped := stored.slot.current) is None or stored.sent_serial == before.sent_serial:
        return replace(delivered, old=(*delivered.old, *added))
    others = {each.id: each for each in (*added, *delivered.messages) if each.id != tapped.id}
    return Slot(tapped, old=tuple(others.values()))
