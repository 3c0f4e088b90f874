"""Times and durations as their reader would say them."""

from datetime import UTC, date, datetime
from functools import lru_cache

from babel.dates import format_date

from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.timezones.zones import tzinfo_of
from tgbot.wording.language import Language


def moment(_: Language, time: float, now: float, zone: str | None = None) -> str:
    """In the reader's zone. If that is not known, as in a group, each reader's own app converts it."""
    text = plain_moment(_, time, now, zone)
    return text if zone else f'<tg-time unix="{int(time)}" format="dt">{text}</tg-time>'


def plain_moment(_: Language, time: float, now: float, zone: str | None) -> str:
    """For buttons and pop-ups, which take no markup."""
    where = tzinfo_of(zone) if zone else UTC
    then, today = datetime.fromtimestamp(time, where), datetime.fromtimestamp(now, where).date()
    hour = time_of_day(then.hour * 60 + then.minute)
    if zone and then.date() == today:
        return hour
    near = zone and abs((then.date() - today).days) < 6
    text = f"{_day(then.date(), 'EEE' if near else day_and_month(_), _.code)} {hour}"
    return text if zone else f"{text} UTC"


def dated(_: Language, time: float, zone: str | None, with_hour: bool = True) -> str:
    """With both the weekday and the date, for a choice between days."""
    then = datetime.fromtimestamp(time, tzinfo_of(zone) if zone else UTC)
    day = _day(then.date(), f"EEE {day_and_month(_)}", _.code)
    return f"{day} {then:%H:%M}{'' if zone else ' UTC'}" if with_hour else day


@lru_cache(maxsize=256)
def _day(day: date, pattern: str, code: str) -> str:
    return format_date(day, pattern, code)


def day_and_month(_: Language) -> str:
    """A pattern for Babel. Its own would put the month first in English."""
    return "d. MMM" if _.code == "de" else "d MMM"


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def duration(_: Language, seconds: float) -> str:
    """In the largest unit that says it exactly."""
    whole = round(seconds)
    if whole and whole % DAY == 0:
        return _.plural("{n} day", "{n} days", whole // DAY)
    if whole and whole % HOUR == 0:
        return _.plural("{n} hour", "{n} hours", whole // HOUR)
    if whole > MINUTE and whole % MINUTE == 0:
        return _.plural("{n} minute", "{n} minutes", whole // MINUTE)
    return _.plural("{n} second", "{n} seconds", whole)


def rough_duration(_: Language, seconds: float) -> str:
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= 2 * unit), 1)
    return duration(_, round(seconds / unit) * unit)
