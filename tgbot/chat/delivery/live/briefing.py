"""The list of a person's games that comes in the morning. It shrinks as they play, and then goes."""

from tgbot.actions.timing import briefings
from tgbot.actions.timing.disturbance import permission
from tgbot.chat.delivery.live.presenters import Showing, presents
from tgbot.chat.screens.play.games import briefing_screen
from tgbot.model.messages.briefing import Briefing
from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store import codec
from tgbot.views.table_view import table_view


@presents(briefings.SUBJECT)
def present_briefing(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    player, briefing = work.player(live.chat), work.get(Briefing, live.chat)
    if player is None or briefing is None:
        return None
    games, ring = [], False
    for table in work.tables(briefing.listed):
        if (index := table.seat_of(player.id)) is not None:
            news = [codec.read_entry(table.id, raw) for raw in briefing.listed[table.id]]
            games.append((table_view(table, index, work.now), news))
            ring = ring or briefings.deserves_a_ring(table, index)
    if not games:
        return None
    allowed = permission(player.profile, player.acted_at, work.now)
    is_new = live.serial != live.sent_serial
    return Showing(
        briefing_screen(games, briefing.is_reminder, bot),
        ring=ring and allowed.ring and is_new,
        may_post=allowed.send,
        wake_at=allowed.held_until if is_new else None,
    )
