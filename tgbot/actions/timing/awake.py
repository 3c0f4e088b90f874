"""Arithmetic on time that stops: for quiet hours, absences and outages."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from heapq import merge
from itertools import count
from math import inf

from tgbot.model.limits import Span
from tgbot.model.player import Profile
from tgbot.timezones.zones import tzinfo_of


def nights(profile: Profile, start: float) -> Iterator[Span]:
    """Every stretch of quiet hours from about `start` on. There are none until the zone is known."""
    if profile.zone is None or profile.quiet is None:
        return
    zone, (begins, ends) = tzinfo_of(profile.zone), profile.quiet
    today = datetime.fromtimestamp(start, zone).date()
    for days in count(-1):
        yield _night(today + timedelta(days), begins, ends, zone)


@lru_cache(maxsize=1024)
def _night(day: date, begins: int, ends: int, zone: tzinfo) -> Span:
    # Where daylight saving makes a time ambiguous, the sleeper gets the benefit.
    return min(_moments(day, begins, zone)), max(_moments(day + timedelta(ends < begins), ends, zone))


def _moments(day: date, minutes: int, zone: tzinfo) -> list[float]:
    return [datetime.combine(day, time(*divmod(minutes, 60), fold=fold), zone).timestamp() for fold in (0, 1)]


def holidays(profile: Profile) -> list[Span]:
    away = profile.away
    return [(away.since, away.until)] if away and not away.stand_in else []


def rests(profile: Profile, start: float) -> Iterable[Span]:
    """When this person is neither rung nor timed."""
    away = holidays(profile)
    return merge(nights(profile, start), away) if away else nights(profile, start)


def running(start: float, stops: Iterable[Span]) -> Iterator[Span]:
    """The stretches from `start` on that no stop covers. Stops come in order, and may overlap."""
    for begins, ends in stops:
        if begins > start:
            yield start, begins
        start = max(start, ends)
    yield start, inf


def after(start: float, seconds: float, stops: Iterable[Span]) -> float:
    """When a clock started at `start` reads `seconds`. Never inside a stop."""
    seconds = max(seconds, 0)
    for begins, ends in running(start, stops):
        if seconds < ends - begins:
            break
        seconds -= ends - begins
    return begins + seconds


def between(start: float, end: float, stops: Iterable[Span]) -> float:
    total = 0.0
    for begins, ends in running(start, stops):
        if begins >= end:
            break
        total += min(ends, end) - begins
    return total


def next_waking(profile: Profile, start: float) -> float | None:
    """The end of the rest that `start` falls in, or else of the next one."""
    return next((begins for begins, _ in running(start, rests(profile, start)) if begins > start), None)


def resting_until(profile: Profile, now: float) -> float | None:
    awake = after(now, 0, rests(profile, now))
    return awake if awake > now else None


def night_until(profile: Profile, now: float) -> float | None:
    """The end of the quiet hours, if it is night for this person."""
    morning = after(now, 0, nights(profile, now))
    return morning if morning > now else None


def may_ring(profile: Profile, now: float) -> bool:
    return resting_until(profile, now) is None and profile.away_at(now) is None
