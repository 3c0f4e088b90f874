"""Going away for some days, and coming back."""

from tgbot.actions.people.preferences import update_profile
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import awake
from tgbot.model import limits
from tgbot.model.limits import AWAY_WINDOW, LONGEST_AWAY, MINUTE
from tgbot.model.player import Away, Player
from tgbot.model.unit_of_work import UnitOfWork


def go_away(work: UnitOfWork, player: Player, seconds: int, stand_in: bool) -> None:
    now = work.now
    if not 0 < seconds <= LONGEST_AWAY:
        raise Refusal("away_too_long")
    stops = _past_stops(player, now)
    if not stand_in:
        window = AWAY_WINDOW - seconds  # the part that lies behind, of the one that ends with this absence
        used = window - awake.between(now - window, now, stops)
        # A little slack, so that changing one's mind straight away costs nothing.
        if used + seconds > LONGEST_AWAY + 10 * MINUTE:
            raise Refusal("clock_stops_used_up")
        stops.append((now, now + seconds))
    player.clock_stops = stops
    update_profile(work, player, away=Away(now, now + seconds, stand_in))


def come_back(work: UnitOfWork, player: Player) -> None:
    player.clock_stops = _past_stops(player, work.now)
    update_profile(work, player, away=None)


def _past_stops(player: Player, now: float) -> list[limits.Span]:
    return [(begins, min(ends, now)) for begins, ends in player.clock_stops if ends > now - AWAY_WINDOW]
