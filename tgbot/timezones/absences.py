"""When somebody will be away, as they type it: a length, their return, or a stretch of days."""

import re
from datetime import date, datetime
from typing import NamedTuple, TypeAlias

from tgbot.model.limits import DAY
from tgbot.timezones import moments
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.moments import (
    FRIDAY,
    MONDAY,
    ONE_DAY,
    ONE_WEEK,
    SATURDAY,
    WEEKS,
    Phrase,
    at,
    coming,
    phrase,
)
from tgbot.timezones.spelling import unaccented

_LONGEST_TEXT = 60

# All of these are matched against unaccented text, in which й is и.
_TO = r"until|untill|till?|to|μεχρι|εωσ|ωσ|bis|hasta|ate|до"
_UNTIL = re.compile(rf"\b(?:{_TO}|back|zuruck|vuelvo|volto|вернусь)\b")
_RANGE = re.compile(rf"(?:(?:from|απο|vo[nm]|ab|desde|del?|со?) )?(.+?) (?:{_TO}|al|по) (.+)")
_FROM_NOW = re.compile(r"\b(?:in|en|em|dentro de|daqui a|через)\b")
_WEEKEND = re.compile("weekend|σαββατοκυριακο|σκ|wochenende|finde|fi[nm] semana|выходны[ех]")
_BACK = re.compile(
    r"(?:0|off|(?:i am |i['’]?m )?back|no|stop|end|cancel|γυρισα|πισω|οχι|τελοσ|ακυρο"
    r"|(?:(?:ich )?bin )?(?:zuruck|wieder da)|aus|nein|(?:ya )?volvi|he vuelto|fin|voltei|nao|fim"
    r"|(?:я )?вернул(?:ся|ась)|нет|стоп|отмена)[.!]*"
)

_Stretch: TypeAlias = tuple[datetime, datetime]


class Absence(NamedTuple):
    seconds: int
    until: int | None = None  # if they named the moment of their return, which a late tap must not move
    since: int | None = None  # if it does not begin at once


def says_back(text: str) -> bool:
    return bool(_BACK.fullmatch(unaccented(text)))


def read_absence(text: str, now: float, zone: str | None, morning: int) -> list[Absence]:
    """Every reading, by its end. A day without an hour means its `morning`, in minutes after midnight."""
    if len(text) > _LONGEST_TEXT:
        return []
    plain, local = " ".join(unaccented(text).split()), moments.local_time(now, zone)
    rest, said_until = _UNTIL.subn("", plain)
    typed = phrase(rest)
    bare = " ".join(typed.words)
    if not said_until and re.fullmatch("[0-9]{1,7}", bare):
        return [Absence(int(bare) * DAY)]
    may_be_a_length = (not said_until or _FROM_NOW.search(rest)) and (bare not in WEEKS or not typed.which)
    readings = [Absence(seconds) for seconds in read_lengths(bare)] if may_be_a_length else []
    # "Seg" is both a second and a Monday.
    if readings and not moments.weekdays_named(bare):
        return readings
    if (ends := _RANGE.fullmatch(plain)) and phrase(_UNTIL.sub("", ends[1])).words:
        stretches = _range(phrase(ends[1]), phrase(ends[2]), local, morning)
    elif said_until:
        stretches = [(local, until) for until in _returns(typed, local, morning)]
    else:
        stretches = _stretches(typed, local, morning)
    times = {
        (int(until.timestamp()), since.timestamp() if since > local else now) for since, until in stretches
    }
    return readings + [
        Absence(round(until - since), until, int(since) if since > now else None)
        for until, since in sorted(times)
        if until > since
    ]


def _returns(typed: Phrase, now: datetime, morning: int) -> list[datetime]:
    bare, today = " ".join(typed.words), now.date()
    if _WEEKEND.fullmatch(bare):
        return [at(day, morning, now) for day in coming(SATURDAY, today, typed.which == "next")]
    days = coming(MONDAY, today) if bare in WEEKS else moments.read_days(typed, today)
    # Words can be a day in one language and an hour in another: "mar 5" is in March, or a Tuesday at five.
    mornings, timed = [at(day, morning, now) for day in days], moments.timed_days(typed, now, morning)
    if timed or (days and (bare.endswith(".") or not moments.DOTTED_DATE.fullmatch(bare))):
        return mornings + timed
    return mornings + moments.next_times(typed.words, now, morning)


def _stretches(typed: Phrase, now: datetime, morning: int) -> list[_Stretch]:
    """With no "until", a day may be that of their return, or the one that they are away on."""

    def days(first: date, after_last: date) -> _Stretch:
        return at(first, morning, now), at(after_last, morning, now)

    bare, today, said_next = " ".join(typed.words), now.date(), typed.which == "next"
    (monday,) = coming(MONDAY, today)
    until_monday = now, at(monday, morning, now)
    if bare in WEEKS:
        # "For the next week" begins now, and "next week" on Monday.
        return [(now, now + ONE_WEEK), days(monday, monday + ONE_WEEK)] if said_next else [until_monday]
    if _WEEKEND.fullmatch(bare):
        if today.weekday() > FRIDAY and not said_next:
            return [until_monday]
        weekends = [days(each, each + 2 * ONE_DAY) for each in coming(SATURDAY, today, said_next)]
        return [until_monday, *weekends] if today.weekday() == FRIDAY and not said_next else weekends
    whole_days = [days(day, day + ONE_DAY) for day in moments.read_days(typed, today)]
    return [(now, until) for until in _returns(typed, now, morning)] + whole_days


def _range(first: Phrase, last: Phrase, now: datetime, morning: int) -> list[_Stretch]:
    today = now.date()
    # "10 to 15 March" names its month once.
    days = moments.read_days(first._replace(words=[first.words[0], *last.words[1:]]), today)
    days = days if first.words[0][0].isdecimal() and len(first.words) == 1 else []
    starts = [at(day, morning, now) for day in days or moments.read_days(first, today)]
    # "Friday to Monday" ends on the Monday after that Friday, but "tomorrow" is counted from today.
    is_after_start = not last.which and not moments.DAYS_AHEAD.keys() & {*last.words}
    return [
        (since, until)
        for since in starts or moments.timed_days(first, now, morning)
        for until in _returns(last, since if is_after_start else now, morning)
    ]
