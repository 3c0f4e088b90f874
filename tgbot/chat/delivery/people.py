"""The panel: the one message that shows a person's settings, their absence or a question about their zone."""

from tgbot.actions.people.away import waiting_turns
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Leftovers, Showing
from tgbot.chat.screen import Screen
from tgbot.chat.screens.people import away, settings, zone
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.people import PANEL, Page, PlayerChat
from tgbot.model.limits import MINUTE
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.table_view import table_view
from tgbot.wording.language import language

_FRESH_FOR = 10 * MINUTE  # a time on somebody's clock, or a list of the turns that wait


@presents(PANEL)
def _panel(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    if (player := work.player(live.chat)) is None:
        return None
    page = PlayerChat.of(player).page
    if page is None or (screen := _screen(work, player, page)) is None:
        return Showing(None, final=True, leftovers=Leftovers("✓"))
    absence = player.profile.away_at(work.now)
    changes = [page.opened + _FRESH_FOR] if page.name in ("guess", "zones", "back") else []
    changes += [absence.until] if absence else []
    wake_at = min((each for each in changes if each > work.now), default=None)
    return Showing(screen, may_post=live.is_pending, wake_at=wake_at)


def _screen(work: UnitOfWork, player: Player, page: Page) -> Screen | None:
    profile, coming, now = player.profile, player.coming_away, work.now
    _, fresh = language(profile.language), page.opened if now < page.opened + _FRESH_FOR else None
    match page.name:
        case "main":
            return settings.settings_screen(_, profile, coming, now)
        case "quiet":
            return settings.quiet_screen(_, profile)
        case "from":
            return settings.quiet_start_screen(_)
        case "until":
            return settings.quiet_end_screen(_, page.hour)
        case "asking":
            return settings.level_screen(_, profile)
        case "language":
            return settings.language_screen(_, player.chose_language)
        case "guess":
            return zone.guess_question(_, page.zones[0], fresh)
        case "hours":
            return zone.hour_question(_, page.in_settings)
        case "zones":
            return zone.zone_choices(_, page.zones, fresh)
        case "away":
            return away.length_question(_)
        case "leave":
            return away.away_question(_, page.absences, profile, now)
        case "absence":
            return away.absence_screen(_, profile, coming, now)
        case "over":
            return away.ran_out_screen(_)
        case "back":
            waiting = [table_view(table, index, now) for table, index in waiting_turns(work, player)]
            return away.back_screen(_, waiting) if fresh else None
