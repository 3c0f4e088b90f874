"""Going away for some days, now or later, and coming back."""

from typing import NamedTuple

from tgbot.actions.actor import Actor
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.actions.timing import awake
from tgbot.model.events import SeatChanged, TableChanged
from tgbot.model.limits import AWAY_WINDOW, LONGEST_AWAY, MINUTE, Span
from tgbot.model.player import DEFAULT_QUIET, Away, Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.absences import Absence, read_absence

_SLACK = 10 * MINUTE  # so that changing one's mind straight away costs nothing


class AwayRanOut(NamedTuple):
    """It is told when their quiet hours are over."""

    player: Player


def absences_meant(work: UnitOfWork, actor: Actor, text: str) -> list[Absence]:
    """The readings of what they typed that are allowed, and at least one."""
    profile = actor.player(work).profile
    _begins, morning = profile.quiet or DEFAULT_QUIET
    readings = read_absence(text, work.now, profile.zone, morning)
    if allowed := [each for each in readings if not _fault(each, work.now)]:
        return allowed
    raise Refusal(_fault(readings[0], work.now) if readings else "away_not_understood")


def check(absence: Absence, now: float) -> None:
    if fault := _fault(absence, now):
        raise Refusal(fault)


def go_away(work: UnitOfWork, actor: Actor, absence: Absence, stand_in: bool) -> None:
    """A person has one absence that runs and one that is to come. This takes the place of one of them."""
    check(absence, work.now)
    player, away = actor.player(work), Away(*_span(absence, work.now), stand_in)
    if away.since > work.now:
        player.coming_away = away
    else:
        _begin(work, player, away)
    if not stand_in:
        _check_allowance(player, work.now)


def come_back(work: UnitOfWork, actor: Actor) -> bool:
    """Returns whether they were away."""
    player = actor.player(work)
    was_away = player.profile.away_at(work.now) is not None
    player.clock_stops, player.back_at = _past_stops(player, work.now), None
    update_profile(work, player, away=None)
    return was_away


def call_off(work: UnitOfWork, actor: Actor) -> bool:
    """Returns whether an absence was to come."""
    player = actor.player(work)
    coming, player.coming_away = player.coming_away, None
    return coming is not None


def waiting_turns(work: UnitOfWork, player: Player) -> list[tuple[Table, int]]:
    return [(table, index) for table, index in work.seats_of(player) if table.seats[index].wait]


@when_due(Player)
def _begin_or_end(work: UnitOfWork, player: Player) -> None:
    if (coming := player.coming_away) and coming.since <= work.now:
        player.coming_away = None
        if coming.until > max(work.now, player.profile.away.until if player.profile.away else 0):
            _begin(work, player, Away(work.now, coming.until, coming.stand_in))
    if player.back_at is None or player.back_at > work.now:
        return
    for table, index in work.seats_of(player):
        if table.stage == "playing":
            work.tell(SeatChanged(table, index))
            work.tell(TableChanged(table))
    player.back_at = awake.resting_until(player.profile, work.now)
    if player.back_at is None:
        work.tell(AwayRanOut(player))


def _begin(work: UnitOfWork, player: Player, away: Away) -> None:
    if player.coming_away and player.coming_away.until <= away.until:
        player.coming_away = None
    player.clock_stops = _past_stops(player, work.now) + ([] if away.stand_in else [(away.since, away.until)])
    player.back_at = away.until
    update_profile(work, player, away=away)


def _span(absence: Absence, now: float) -> Span:
    return max(absence.since or now, now), absence.until or now + absence.seconds


def _fault(absence: Absence, now: float) -> str:
    since, until = _span(absence, now)
    if absence.until and until <= since:
        return "away_in_the_past"
    if not (since < until <= since + LONGEST_AWAY):
        return "away_too_long"
    return "away_too_far" if since > now + AWAY_WINDOW else ""


def _check_allowance(player: Player, now: float) -> None:
    """An absence that is to come counts already, so that it never has to be refused when it begins."""
    coming = player.coming_away
    stops = sorted(
        player.clock_stops + ([(coming.since, coming.until)] if coming and not coming.stand_in else [])
    )
    for _begins, ends in stops:
        if (
            ends > now
            and AWAY_WINDOW - awake.between(ends - AWAY_WINDOW, ends, stops) > LONGEST_AWAY + _SLACK
        ):
            raise Refusal("clock_stops_used_up")


def _past_stops(player: Player, now: float) -> list[Span]:
    return [(begins, min(ends, now)) for begins, ends in player.clock_stops if ends > now - AWAY_WINDOW]
