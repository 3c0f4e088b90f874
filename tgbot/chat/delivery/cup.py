"""Presenting a cup: the group's message, invitations, each entrant's notice, and the champion's picture."""

from functools import partial
from html import escape

from tgbot.actions.timing.presence import permission
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import Call, Upload, delivers
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.lobby import as_an_invitation
from tgbot.chat.delivery.reconciler import Leftovers, Showing
from tgbot.chat.screen import Screen
from tgbot.chat.screens.cup.messages import (
    champion_caption,
    group_screen,
    invitation_screen,
    notice_screen,
)
from tgbot.chat.state.cup import CUP, INVITATION, NOTICE, ChampionPicture
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.queued import send
from tgbot.model.cup import Cup
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.views.cup import cup_view
from tgbot.wording.language import language
from tgbot.wording.text import paragraphs

_OLD_NEWS = 30 * DAY
_ONE_RING_FOR = 5 * MINUTE


@presents(CUP)
def _in_the_group(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """It never rings. A group where the bot cannot write just then is told later."""
    cup, group = work.get(Cup, live.about), work.group(live.chat)
    if cup is None or group is None or (not cup.is_open and work.now - cup.active > _OLD_NEWS):
        return None
    _, picture = language(group.style.language), ChampionPicture(cup.id, chat=live.chat, thread=live.thread)
    return Showing(
        group_screen(_, cup_view(work, cup), bot),
        final=not (cup.is_open or live.is_pending),
        leftovers=Leftovers(_("Continued below ↓")),
        wake_at=work.now + 6 * HOUR if live.is_pending else None,
        on_posted=partial(send, queued=picture) if cup.stage == "finished" else None,
    )


@presents(INVITATION)
def _invitation(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    cup, player = work.get(Cup, live.about), work.player(live.chat)
    group = work.group(cup.group) if cup else None
    if not (cup and group and player and player.profile.reachable and player.id in cup.invited):
        return None
    is_in = player.id in cup.users
    if is_in and live.slot.current is None:  # they have joined in the group before it was sent
        return None
    screen = invitation_screen(
        language(player.profile.language), cup_view(work, cup), group.style.title, is_in
    )
    return as_an_invitation(work, live, player, cup.group, screen)


@presents(NOTICE)
def _notice(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    cup, player = work.get(Cup, live.about), work.player(live.chat)
    if cup is None or player is None:
        return None
    view = cup_view(work, cup)
    if (mine := view.row_of(player.id)) is None:
        return None
    allowed = permission(player.profile, player.acted_at, work.now)
    # News that has waited for the morning, or follows a game's result, needs no ring of its own.
    is_fresh = (
        work.now - live.touched < _ONE_RING_FOR < work.now - max(player.past_tables.values(), default=0)
    )
    return Showing(
        notice_screen(language(player.profile.language), view, mine),
        ring=allowed.ring and is_fresh and cup.stage == "finished",
        may_post=allowed.send,
        final=allowed.send or not live.is_pending,
        wake_at=allowed.held_until and allowed.held_until + MINUTE,  # after the morning's results
    )


@delivers(ChampionPicture)
async def _picture(queued: ChampionPicture, service: Service, telegram: Telegram) -> Call | None:
    return await service.read(partial(_picture_call, queued))


def _picture_call(queued: ChampionPicture, work: UnitOfWork) -> Call | None:
    from tgbot.chat.screens.cup.picture import draw_podium, podium_legend  # Pillow loads when it is needed

    cup, group = work.get(Cup, queued.cup), work.group(queued.chat)
    if cup is None or group is None:
        return None
    _, view = language(group.style.language), cup_view(work, cup)
    text = champion_caption(_, view)
    caption = paragraphs(text, escape(podium_legend(_, view), quote=False))
    return Call(Screen(caption), upload=Upload("champion.png", partial(draw_podium, _, view), Screen(text)))
