"""Presenting the lists of games: the answer to /games, and the list of a morning."""

from tgbot.actions.timing.presence import permission
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Showing
from tgbot.chat.screens.play.games import briefing_screen, games_screen
from tgbot.chat.state import briefings
from tgbot.chat.state.briefings import Briefing
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.tables import GAMES, LISTED_FOR, SeatChat
from tgbot.model.limits import MINUTE
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.table_view import table_view
from tgbot.wording.language import language


@presents(GAMES)
def _games(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """It is kept true for a day, and then taken away."""
    player, ends = work.player(live.chat), live.touched + LISTED_FOR - MINUTE
    if player is None or work.now >= ends:
        return None
    seats = [(table, index) for table, index in work.seats_of(player) if table.has_player(player.id)]
    # A game that is newer than the list would not keep it true.
    if any(SeatChat.of(table.seats[index]).listed_until <= work.now for table, index in seats):
        return None
    listed = [table_view(*seat, work.now) for seat in seats]
    return Showing(games_screen(language(player.profile.language), listed, bot), wake_at=ends)


@presents(briefings.SUBJECT)
def _briefing(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    player, briefing = work.player(live.chat), work.get(Briefing, live.chat)
    if player is None or briefing is None:
        return None
    tables = work.tables(sorted(briefing.listed))
    if not (seats := [(table, index) for table in tables if (index := table.seat_of(player.id)) is not None]):
        return None
    allowed, is_new = permission(player.profile, player.acted_at, work.now), live.is_pending
    return Showing(
        briefing_screen([table_view(*seat, work.now) for seat in seats], briefing.is_reminder),
        ring=allowed.ring and is_new and any(briefings.deserves_a_ring(*seat) for seat in seats),
        may_post=allowed.send,
        wake_at=allowed.held_until if is_new else None,
    )
