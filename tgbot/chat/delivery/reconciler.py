"""Keeping a message current. A presenter says what it should show, and this posts, edits, pins and tidies."""

from collections.abc import Callable
from typing import Literal, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from tgbot.chat.client.failures import Failure
from tgbot.chat.delivery.calls import PASSING, Call, Caller, Upload
from tgbot.chat.screen import Screen
from tgbot.chat.state.cursor import Cursor, Posted, Slot
from tgbot.model.limits import DELETABLE_FOR, HOUR
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store import codec
from tgbot.store.outbox import Claim, Release

LEFTOVER_WAITS = 12 * HOUR  # at most, to share a call with the next
_MOST_MESSAGES = 3  # of one slot in a chat, at any moment


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    checksum: int = 1  # of what it shows


class Leftovers(NamedTuple):
    """What becomes of a message's earlier copies."""

    text: str = "↓"  # for one that is not deleted; with none, it only loses its buttons
    delete: bool = True
    can_wait: bool = False  # another is sure to come soon


class Showing(NamedTuple):
    screen: Screen | None  # None takes the message away
    ring: bool = False  # if it is posted now
    may_post: bool = True  # otherwise it only edits a message that is there
    anew: bool = False  # it is posted again, at the bottom of the chat
    final: bool = False  # once this is shown, the message is left alone for good
    optional: bool = False  # nothing is lost if Telegram will not have it
    picture: Picture | None = None  # the screen is then its caption
    goes_above: bool = False  # it comes with the next message, and stays until `clears_above`
    clears_above: bool = False
    pin: Literal["", "once", "again"] = ""  # "again" tries one that was refused
    leftovers: Leftovers = Leftovers()
    wake_at: float | None = None  # when to look again, though nothing has changed
    on_posted: Callable[[UnitOfWork], None] | None = None
    on_pinned: Callable[[UnitOfWork, bool], None] | None = None


class Presented(NamedTuple):
    """What a table's message should show, and where its chat has then got to."""

    showing: Showing
    after: Cursor
    more: bool = False
    if_lost: Cursor | None = None  # where to go on from if the message has been deleted
    if_no_picture: Cursor | None = None


class Step(NamedTuple):
    does: Literal["post", "edit", "pin", "tidy", "nothing"]
    call: Call
    after: Slot  # a message that is posted has no id in it yet
    if_refused: Slot | None = None  # with it, a refusal is no failure
    shows: bool = True  # once it is made, the chat has what was presented


class Progress(NamedTuple):
    slot: Slot
    release: Release
    shown: bool = False
    did: Literal["post", "edit", "pin", "tidy", "nothing"] = "nothing"
    setback: Literal["", "lost", "no_picture"] = ""  # the message was deleted, or its picture failed
    failure: Failure | None = None  # that trying again will not mend


def next_step(slot: Slot, showing: Showing, now: float) -> Step:
    slot = slot.without_above() if showing.clears_above else slot
    current, screen, picture = slot.current, showing.screen, showing.picture
    if screen is None:
        return _tidy(slot.retired().without_above(), showing.leftovers, now)
    posts = showing.may_post and (showing.anew or current is None)
    if slot.old and (showing.final or (posts and len(slot.messages) >= _MOST_MESSAGES)):
        return _tidy(slot, showing.leftovers, now)._replace(shows=False)
    upload = Upload("picture.png", picture.draw) if picture else None
    wanted = Posted(
        0, now, crc32(codec.body(screen)) or 1, picture.checksum if picture else 0, not screen.keyboard
    )
    if posts:
        after = replace(slot, above=wanted) if showing.goes_above else replace(slot.retired(), current=wanted)
        return Step("post", Call(screen, upload, showing.ring), after, slot if showing.optional else None)
    if current and current.picture and not picture:  # nothing turns a picture back into a text
        return Step("nothing", Call(), slot.retired(), shows=False)
    if current and (current.shown, current.picture) != (wanted.shown, wanted.picture):
        keeps_picture = picture is not None and wanted.picture == current.picture
        call = Call(screen, None if keeps_picture else upload, edit=current.id, captioned=keeps_picture)
        after = replace(
            slot, current=replace(wanted, id=current.id, sent=current.sent, pinned=current.pinned)
        )
        return Step("edit", call, after, after if showing.optional else None)
    if (
        current
        and showing.pin
        and (current.pinned is None or (showing.pin == "again" and not current.pinned))
    ):
        pinned, refused = (replace(slot, current=replace(current, pinned=each)) for each in (True, False))
        return Step("pin", Call(edit=current.id, method="pinChatMessage"), pinned, refused)
    if showing.leftovers.can_wait and [
        each.bare and now - each.sent < LEFTOVER_WAITS for each in slot.old
    ] == [True]:
        return Step("nothing", Call(), slot)
    return _tidy(slot, showing.leftovers, now)


def _tidy(slot: Slot, leftovers: Leftovers, now: float) -> Step:
    """Delete all that can be, and then see to the rest, one by one."""
    young = [each for each in slot.old if leftovers.delete and now - each.sent < DELETABLE_FOR]
    stay = tuple(each for each in slot.old if each not in young and not each.bare)
    if young:
        too_old = replace(slot, old=(*stay, *(replace(each, sent=0) for each in young)))
        return Step("tidy", Call(delete=tuple(each.id for each in young)), replace(slot, old=stay), too_old)
    if not stay:
        return Step("nothing", Call(), replace(slot, old=()))
    first, rest = stay[0], stay[1:]
    if first.pinned:
        call, rest = Call(edit=first.id, method="unpinChatMessage"), (replace(first, pinned=False), *rest)
    elif leftovers.text:
        call = Call(Screen(leftovers.text), edit=first.id, captioned=bool(first.picture))
    else:
        call = Call(edit=first.id, method="editMessageReplyMarkup")
    return Step("tidy", call, after := replace(slot, old=rest), after)


async def reconcile(
    caller: Caller, claim: Claim, thread: int | None, slot: Slot, showing: Showing, now: float
) -> Progress:
    """Make at most one call."""
    step = next_step(slot, showing, now)
    if claim.unsure and slot.current and showing.screen and step.shows and step.does != "post":
        if _gives_way(step, showing):
            return Progress(slot.retired(), Release("retry", called=False, unsure=True))
        # An edit may have landed unrecorded, and its cause have been undone since.
        step = next_step(slot := replace(slot, current=replace(slot.current, shown=0)), showing, now)
    if step.does == "nothing":
        return _made(step, step.after, showing, now)
    call = step.call._replace(ring=False) if claim.unsure else step.call
    outcome = await caller.make(claim.feed.chat, thread, call)
    if not isinstance(outcome, Failure):
        return _made(step, _with_id(step.after, outcome), showing, now)
    kind = outcome.kind
    has_no_picture = call.upload is not None and kind in ("rejected", "muted", "unsure")
    if kind in PASSING:
        slot = slot.retired() if kind == "unsure" and _gives_way(step, showing) else slot
        release = caller.retry(claim, outcome, posted=call.posts)
        return Progress(slot, release, setback="no_picture" if has_no_picture else "")
    if step.if_refused is not None and kind in ("message_gone", "rejected", "muted"):
        return _made(step, step.if_refused, showing, now)._replace(
            # Only "not enough rights" says anything about the right to pin.
            did="pin" if step.does == "pin" and kind == "muted" else "nothing"
        )
    if has_no_picture:
        return Progress(slot, Release("retry", unsure=claim.unsure), setback="no_picture")
    if step.does == "edit" and kind == "message_gone":
        return Progress(replace(slot, current=None), Release("retry"), setback="lost")
    if step.does == "edit" and kind == "rejected":
        return Progress(slot.retired(), Release("retry"))
    return Progress(slot, Release(), failure=outcome)


def _gives_way(step: Step, showing: Showing) -> bool:
    """An edit whose outcome is not known may yet land, over any later one. So a new message takes over."""
    return step.does == "edit" and showing.may_post and not showing.optional


def _made(step: Step, slot: Slot, showing: Showing, now: float) -> Progress:
    again = showing._replace(anew=False, may_post=False, pin="" if step.does == "pin" else showing.pin)
    has_more = not step.shows or next_step(slot, again, now).does != "nothing"
    return Progress(
        slot, Release("more" if has_more else "done", called=step.does != "nothing"), step.shows, step.does
    )


def _with_id(slot: Slot, message: int | None) -> Slot:
    if message and slot.above and not slot.above.id:
        return replace(slot, above=replace(slot.above, id=message))
    return replace(slot, current=replace(slot.current, id=message)) if message and slot.current else slot
