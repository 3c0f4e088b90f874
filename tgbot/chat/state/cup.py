"""A cup's messages: the group's one, invitations, a notice for an entrant, and the champion's picture."""

from tgbot.chat.state import live_messages
from tgbot.chat.state.live_messages import LiveMessage, live_id
from tgbot.chat.state.queued import QueuedMessage
from tgbot.model.cup import Cup, CupChanged, EntrantForgotten, EntrantsTold, InvitationsChanged
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.unit_of_work import UnitOfWork, on

CUP, INVITATION, NOTICE = "cup", "cup_invitation", "cup_news"  # the subjects of its live messages
_FRESH_FOR = MINUTE  # in which asking again does not move the group's message


class ChampionPicture(QueuedMessage, frozen=True):
    cup: str


def bring_cup_down(work: UnitOfWork, cup: Cup, chat: int, thread: int | None) -> None:
    """It stays in the topic where it was last asked for."""
    live = live_messages.show(work, chat, CUP, cup.id)
    if live.thread != thread or work.now - live.touched > _FRESH_FOR:
        live_messages.show(work, chat, CUP, cup.id, anew=True).thread = thread


@on(CupChanged)
def _show(work: UnitOfWork, changed: CupChanged) -> None:
    cup, is_news = changed
    for group in work.groups([cup.group]):
        if group.former_id:  # a supergroup does not take over its old group's messages
            live_messages.forget(work, group.former_id, CUP, [cup.id])
        _make_sure(work, live_messages.show(work, group.id, CUP, cup.id, anew=is_news))


@on(InvitationsChanged)
def _invite(work: UnitOfWork, changed: InvitationsChanged) -> None:
    cup, users, are_new = changed
    if are_new:
        work.get_many(LiveMessage, [live_id(user, INVITATION, cup.id) for user in users])  # in one fetch
    for user in users:
        (live_messages.show if are_new else live_messages.refresh)(work, user, INVITATION, cup.id)


@on(EntrantsTold)
def _tell(work: UnitOfWork, told: EntrantsTold) -> None:
    cup, users = told
    work.get_many(LiveMessage, [live_id(user, NOTICE, cup.id) for user in users])  # in one fetch
    for user in users:
        _make_sure(work, live_messages.show(work, user, NOTICE, cup.id, anew=True))


def _make_sure(work: UnitOfWork, live: LiveMessage) -> None:
    """A backup holds timers, but not the outbox."""
    live.wake_at = work.now + HOUR


@on(EntrantForgotten)
def _forget(work: UnitOfWork, forgotten: EntrantForgotten) -> None:
    live_messages.forget(work, forgotten.user, NOTICE, forgotten.cups)
