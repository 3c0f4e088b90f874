"""How long somebody will be away, as they type it: a length, or the day or hour of their return."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from tgbot.model.limits import DAY
from tgbot.timezones.clocks import read_time_of_day
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.spelling import unaccented
from tgbot.timezones.zone_data import tzinfo_of

_LANGUAGES = ("en", "el")
_LONGEST_TEXT = 60
_MONDAY = 0
_EVENING = 20 * 60

_UNTIL = re.compile(r"\b(?:until|untill|till?|to|back|μεχρι|εωσ|ωσ)\b")
_FILLER = re.compile(r"\b(?:for|on|at|in|the|this|of|next|για|την?|τον?|τισ|στισ|αυτο|επομενη)\b|[,!]|\.$")
_DAYS_AHEAD = {"today": 0, "σημερα": 0, "tomorrow": 1, "tmrw": 1, "αυριο": 1, "μεθαυριο": 2}
_PARTS_OF_DAY = {
    **dict.fromkeys(("noon", "μεσημερι"), 12 * 60),
    **dict.fromkeys(("afternoon", "απογευμα"), 16 * 60),
    **dict.fromkeys(("evening", "night", "tonight", "βραδυ", "αποψε"), _EVENING),
}
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|η)?")
_NUMERIC_DATE = re.compile(r"(?:[0-9]{4}-)?([0-9]{1,2})[-/]([0-9]{1,2})(?:/[0-9]{2,4})?")


class Absence(NamedTuple):
    seconds: int
    until: int | None = None  # if they named the moment of their return, which a late tap must not move


def read_absence(text: str, now: float, zone: str | None, morning: int) -> list[Absence]:
    """Every reading, shortest first. A day without an hour means its `morning`, in minutes after midnight."""
    if len(text) > _LONGEST_TEXT:
        return []
    text, said_until = _UNTIL.subn("", unaccented(text))
    words = _FILLER.sub(" ", text).split()
    if not said_until and re.fullmatch("[0-9]{1,7}", bare := " ".join(words)):
        return [Absence(int(bare) * DAY)]
    is_length = not said_until or "in" in text.split()
    if is_length and (lengths := read_lengths(" ".join(words))):
        return [Absence(seconds) for seconds in lengths]
    local = datetime.fromtimestamp(now, tzinfo_of(zone) if zone else UTC)
    if words == ["week"]:
        words = ["monday"]
    returns = {int(moment.timestamp()) for moment in _returns(words, local, morning, bool(said_until))}
    return [Absence(round(until - now), until) for until in sorted(returns) if until > now]


def _returns(words: list[str], now: datetime, morning: int, said_until: bool) -> list[datetime]:
    def at(day: date, minutes: int) -> datetime:
        return datetime.combine(day, time(*divmod(minutes, 60)), now.tzinfo)

    def times(words: list[str]) -> list[int]:
        typed = "".join(words)
        parts = _PARTS_OF_DAY | {"morning": morning, "πρωι": morning}
        return [parts[typed]] if typed in parts else read_time_of_day(typed)

    today, one_day = now.date(), timedelta(days=1)
    if words in (["weekend"], ["σαββατοκυριακο"], ["σκ"]):
        return [at(_next(_MONDAY + 5 * said_until, today), morning)]
    if days := _days(words, today):
        # "Away tomorrow" may mean until then, or for all of that day.
        days += [] if said_until else [day + one_day for day in days]
        return [at(day, morning) for day in days]
    for cut in range(1, len(words)):
        for day_words, time_words in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            if moments := [at(day, when) for day in _days(day_words, today) for when in times(time_words)]:
                return moments
    moments = [at(today, minutes) for minutes in times(words)]
    return [moment if moment > now else moment + one_day for moment in moments]


def _days(words: list[str], today: date) -> list[date]:
    match words:
        case [word] if word in _DAYS_AHEAD:
            return [today + timedelta(days=_DAYS_AHEAD[word])]
        case ["day", "after", "tomorrow"]:
            return [today + timedelta(days=2)]
        case [word] if weekdays := _starting(word, _weekday_names()):
            return [_next(weekday, today) for weekday in weekdays]
        case [word] if numbers := _NUMERIC_DATE.fullmatch(word):
            first, second = int(numbers[1]), int(numbers[2])
            return _dates(today, {(first, second), (second, first)})
        case [word] if not word.isdecimal() and (day := _DAY_OF_MONTH.fullmatch(word)):
            return _dates(today, {(month, int(day[1])) for month in range(1, 13)})[:1]
        case [first_word, second_word]:
            for number, name in ((first_word, second_word), (second_word, first_word)):
                if day := _DAY_OF_MONTH.fullmatch(number):
                    return _dates(today, {(month, int(day[1])) for month in _starting(name, _month_names())})
    return []


def _next(weekday: int, today: date) -> date:
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)


def _dates(today: date, months_and_days: set[tuple[int, int]]) -> list[date]:
    year = (today + timedelta(days=ahead) for ahead in range(1, 366))
    return [day for day in year if (day.month, day.day) in months_and_days]


def _starting(typed: str, names: dict[str, int]) -> set[int]:
    return {number for name, number in names.items() if len(typed) >= 3 and name.startswith(typed)}


@cache
def _weekday_names() -> dict[str, int]:
    return {unaccented(name): n for code in _LANGUAGES for n, name in get_day_names(locale=code).items()}


@cache
def _month_names() -> dict[str, int]:
    return {unaccented(name): n for code in _LANGUAGES for n, name in get_month_names(locale=code).items()}
