"""Going away for some days, and coming back."""

from tgbot.actions.people.preferences import update_profile
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import awake
from tgbot.model import limits
from tgbot.model.events import (
    SeatChanged,
    TableChanged,
)
from tgbot.model.limits import AWAY_WINDOW, LONGEST_AWAY, MINUTE
from tgbot.model.player import Away, Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.absences import Absence


def go_away(work: UnitOfWork, player: Player, seconds: float, stand_in: bool) -> None:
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
    player.clock_stops, player.back_at = stops, now + seconds
    update_profile(work, player, away=Away(now, now + seconds, stand_in))


def come_back(work: UnitOfWork, player: Player) -> None:
    player.clock_stops, player.back_at = _past_stops(player, work.now), None
    update_profile(work, player, away=None)


def ending_at(until: int, now: float) -> Absence:
    if until <= now:
        raise Refusal("away_in_the_past")
    if until - now > LONGEST_AWAY:
        raise Refusal("away_too_long")
    return Absence(round(until - now), until)


def run_out(work: UnitOfWork, player: Player) -> bool:
    """See to an absence that has ended by itself. Returns whether to say so now: in quiet hours it waits."""
    if player.back_at is None or player.back_at > work.now:
        return False
    for table, index in work.seats_of(player):
        if table.stage == "playing":
            work.tell(SeatChanged(table, index))
            work.tell(TableChanged(table))
    player.back_at = awake.resting_until(player.profile, work.now)
    return player.back_at is None and player.profile.reachable


def waiting_turns(work: UnitOfWork, player: Player) -> list[tuple[Table, int]]:
    return [(table, index) for table, index in work.seats_of(player) if table.seats[index].wait]


def _past_stops(player: Player, now: float) -> list[limits.Span]:
    return [(begins, min(ends, now)) for begins, ends in player.clock_stops if ends > now - AWAY_WINDOW]
