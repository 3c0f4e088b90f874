"""Presenting the daily deal: a person's result and reminder, and a group's ranking."""

from datetime import date

from tgbot.actions.timing.clock import is_due
from tgbot.actions.timing.presence import permission
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Showing
from tgbot.chat.screens.daily import ranking_screen, reminder_screen, result_screen
from tgbot.chat.state.daily import RANKING, REMINDER, RESULT
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.model.daily import closes_at
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.daily import day_view, ranking_view
from tgbot.wording.language import language


@presents(RESULT)
def _result(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """It is left alone once it says how `hard` did."""
    player, day = work.player(live.chat), date.fromisoformat(live.about)
    if player is None or (view := day_view(work, player, day)).score is None:
        return None
    allowed = permission(player.profile, player.acted_at, work.now)
    return Showing(
        result_screen(language(player.profile.language), view, bot),
        may_post=allowed.send,
        final=view.par is not None and (allowed.send or not live.is_pending),
        wake_at=allowed.held_until if live.is_pending else None,
    )


@presents(REMINDER)
def _reminder(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    player = work.player(live.chat)
    if player is None or (view := day_view(work, player)).table or not view.reminds:
        return None
    allowed = permission(player.profile, player.acted_at, work.now)
    return Showing(
        reminder_screen(language(player.profile.language)),
        ring=allowed.ring,
        may_post=allowed.send and live.is_pending,
        wake_at=allowed.held_until if live.is_pending else None,
    )


@presents(RANKING)
def _ranking(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    group, day = work.group(live.chat), date.fromisoformat(live.about)
    if group is None or group.id != live.chat or (view := ranking_view(work, group, day)) is None:
        return None
    is_closed = is_due(closes_at(day), work.now)
    if is_closed and not view.rows:
        return None
    return Showing(
        ranking_screen(language(group.style.language), view, is_closed),
        may_post=live.is_pending and not is_closed,  # one that an admin has deleted stays so
        final=is_closed,
        wake_at=closes_at(day),
    )
