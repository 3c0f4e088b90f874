"""The live messages about seats that change hands."""

from msgspec.structs import replace

from tgbot.actions.seats.offers import opens_at
from tgbot.actions.timing.presence import permission
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Leftovers, Showing
from tgbot.chat.screen import Screen
from tgbot.chat.screens.seats import offer_screen, question_screen, seat_lost_screen
from tgbot.chat.state import live_messages
from tgbot.chat.state.cursor import Posted
from tgbot.chat.state.live_messages import LiveMessage, live_id
from tgbot.chat.state.seats import OFFER, QUESTION, SEAT_LOST
from tgbot.chat.state.tables import TableChat
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.seats import in_era, seat_offer
from tgbot.views.table_view import table_view
from tgbot.wording.language import language


@presents(OFFER)
def _offer(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    table = work.table(live.about)
    if table is None or table.stage != "playing" or table.home.chat != live.chat:
        return None
    offer = seat_offer(table, None, work.now)
    ends = [TableChat.of(table).seats_shown_until, *(each.lapses for each in offer.requests)]
    if max(ends) <= work.now + 0.001:
        return None
    times = [*ends, *(opens_at(table, index) or 0 for index in range(len(table.seats)))]
    return Showing(
        offer_screen(offer),
        wake_at=min(time for time in times if time > work.now + 0.001),
        leftovers=Leftovers(language(table.style.language)("Continued below ↓")),
    )


@presents(QUESTION)
def _question(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    table, host = work.table(live.about), work.player(live.chat)
    if table is None or host is None or (seat := table.seat_of(host.id)) is None:
        return None
    offer = seat_offer(table, seat, work.now)
    lapses = [each.lapses for each in offer.requests if not each.declined and each.host == host.id]
    if not lapses:
        return None
    showing = _outside_quiet_hours(question_screen(offer), live, host, work.now)
    return showing._replace(wake_at=min([*lapses, *filter(None, [showing.wake_at])]))


@presents(SEAT_LOST)
def _seat_lost(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    table, player = work.table(live.about), work.player(live.chat)
    if table is None or player is None or player.id not in table.former_users:
        return None
    era, takeover = next((era, each) for era, each in enumerate(table.takeovers) if each.user == player.id)
    then = in_era(table_view(table, None, work.now), era + 1)
    screen = seat_lost_screen(language(player.profile.language), then, takeover.seat)
    return _outside_quiet_hours(screen, live, player, work.now)


def _outside_quiet_hours(screen: Screen, live: LiveMessage, player: Player, now: float) -> Showing:
    allowed = permission(player.profile, player.acted_at, now)
    return Showing(
        screen, allowed.ring, allowed.send, wake_at=allowed.held_until if live.is_pending else None
    )


def clear_old_holders_chat(table: Table, index: int, messages: list[Posted], work: UnitOfWork) -> None:
    """The game's messages there become earlier copies of the news, and so are taken away."""
    user = next((each.user for each in reversed(table.takeovers) if each.seat == index), None)
    for live in work.get_many(LiveMessage, [live_id(user, SEAT_LOST, table.id)] if user else []):
        live.slot = replace(live.slot, old=tuple(dict.fromkeys([*live.slot.old, *messages])))
        live_messages.refresh(work, live.chat, SEAT_LOST, table.id)
