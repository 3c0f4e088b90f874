"""How long somebody will be away, as they type it: a length, or the day or hour of their return."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from tgbot.model.limits import DAY
from tgbot.timezones.clocks import read_time_of_day
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.local_names import local_names
from tgbot.timezones.spelling import unaccented
from tgbot.timezones.zone_data import tzinfo_of

_LONGEST_TEXT = 60
_MONDAY = 0
_EVENING = 20 * 60

# All of these are matched against unaccented text, in which й is и.
_UNTIL = re.compile(
    r"\b(?:until|untill|till?|to|back|μεχρι|εωσ|ωσ|bis|zuruck|hasta|vuelvo|ate|volto|до|вернусь)\b"
)
_FROM_NOW = re.compile(r"\b(?:in|en|em|dentro de|daqui a|через)\b")
_FILLER = re.compile(
    r"\b(?:for|on|at|in|the|this|of|next|για|την?|τον?|τισ|στισ|αυτο|επομενη"
    r"|fur|zu[mr]|ubers|nachste[nrs]?|um(?= [0-9])|(?<![0-9] )am(?= \w)"
    r"|en|em|dentro de|daqui a|el|(?:a )?las?|por|de|est[ae]|proxim[ao]|que viene|que vem"
    r"|o|as|a(?= (?:noite|tarde|prox))"
    r"|n[ao]|da|через|на|во?|следующ\w+)\b|[- ]feira\b|!|(?<![0-9]),|,(?![0-9])|(?<![0-9]\.[0-9]{2})\.$"
)
# "Bis zum 15.", "hasta el 15", "até dia 15" and "до 15-го" name a day of the month, not an hour.
_ORDINAL = re.compile(
    r"(?<![0-9] )\b(?:zum|am|el dia|el|dia) ([0-9]{1,2})\.?(?=$| de | [^\W\d]+$)(?! horas)"
    r"|\b([0-9]{1,2})(?:-?го(?: числа)?| числа)\b"
)
_DAY_AFTER_TOMORROW = re.compile(r"\b(?:day after tomorrow|pasado manana|depois de amanha)\b")
_WEEKS = ("week", "woche", "semana", "недели", "неделе")
_WEEKENDS = (
    "weekend",
    "σαββατοκυριακο",
    "σκ",
    "wochenende",
    "finde",
    "fin semana",
    "fim semana",
    "выходные",
    "выходных",
)
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "σημερα", "heute", "hoy", "hoje", "сегодня"), 0),
    **dict.fromkeys(("tomorrow", "tmrw", "αυριο", "morgen", "manana", "amanha", "завтра"), 1),
    **dict.fromkeys(("overmorrow", "μεθαυριο", "ubermorgen", "послезавтра"), 2),
}
_MORNINGS = ("morning", "πρωι", "morgen", "morgens", "fruh", "manana", "manha", "утра", "утром")
_PARTS_OF_DAY = {
    **dict.fromkeys(("noon", "μεσημερι", "mittag", "mediodia", "meio-dia", "полудня", "обеда"), 12 * 60),
    **dict.fromkeys(("afternoon", "απογευμα", "nachmittag", "tarde", "днем"), 16 * 60),
    **dict.fromkeys(("evening", "night", "tonight", "βραδυ", "αποψε", "abend", "noche", "noite"), _EVENING),
    **dict.fromkeys(("вечера", "вечером"), _EVENING),
}
# From Monday on: the short forms, and the cases that Russian puts after "until" and "on".
_OTHER_WEEKDAY_NAMES = (
    "mo пн понедельника",
    "di вт вторника",
    "mi ср среды среду",
    "do чт четверга",
    "fr пт пятницы пятницу",
    "sa сб субботы субботу sonnabend",
    "so вс воскресенья",
)
_DAY_OF_MONTH = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th|η|\.)?")
_DOTTED_DATE = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})(?:\.(?:[0-9]{2}|[0-9]{4})?)?")
_NUMERIC_DATE = re.compile(r"(?:[0-9]{4}-)?([0-9]{1,2})[-/]([0-9]{1,2})(?:/[0-9]{2,4})?")


class Absence(NamedTuple):
    seconds: int
    until: int | None = None  # if they named the moment of their return, which a late tap must not move


def read_absence(text: str, now: float, zone: str | None, morning: int) -> list[Absence]:
    """Every reading, shortest first. A day without an hour means its `morning`, in minutes after midnight."""
    if len(text) > _LONGEST_TEXT:
        return []
    text, said_until = _UNTIL.subn("", unaccented(text))
    text = _DAY_AFTER_TOMORROW.sub("overmorrow", _ORDINAL.sub(r"\1\2th", text))
    words = _FILLER.sub(" ", text).split()
    if not said_until and re.fullmatch("[0-9]{1,7}", bare := " ".join(words)):
        return [Absence(int(bare) * DAY)]
    lengths = read_lengths(" ".join(words)) if not said_until or _FROM_NOW.search(text) else []
    readings = [Absence(seconds) for seconds in lengths]
    # "Seg" is both a second and a Monday.
    if readings and not (len(words) == 1 and _starting(words[0], _weekday_names())):
        return readings
    local = datetime.fromtimestamp(now, tzinfo_of(zone) if zone else UTC)
    if " ".join(words) in _WEEKS:
        words = ["monday"]
    returns = {int(moment.timestamp()) for moment in _returns(words, local, morning, bool(said_until))}
    return readings + [Absence(round(until - now), until) for until in sorted(returns) if until > now]


def _returns(words: list[str], now: datetime, morning: int, said_until: bool) -> list[datetime]:
    def at(day: date, minutes: int) -> datetime:
        return datetime.combine(day, time(*divmod(minutes, 60)), now.tzinfo)

    def times(words: list[str]) -> list[int]:
        typed = "".join(words)
        parts = _PARTS_OF_DAY | dict.fromkeys(_MORNINGS, morning)
        return [parts[typed]] if typed in parts else read_time_of_day(typed)

    today, one_day = now.date(), timedelta(days=1)
    if " ".join(words) in _WEEKENDS:
        return [at(_next(_MONDAY + 5 * said_until, today), morning)]
    days = _days(words, today)
    # "Away tomorrow" may mean until then, or for all of that day.
    days += [] if said_until else [day + one_day for day in days]
    # Words can be a day in one language and an hour in another: "mar 5" is in March, or a Tuesday at five.
    moments = [at(day, morning) for day in days]
    for cut in range(1, len(words)):
        for day_words, time_words in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            if timed := [at(day, when) for day in _days(day_words, today) for when in times(time_words)]:
                return moments + timed
    if days and not _DOTTED_DATE.fullmatch(" ".join(words)):
        return moments
    hours = [] if days and words[0].endswith(".") else [at(today, minutes) for minutes in times(words)]
    return moments + [moment if moment > now else moment + one_day for moment in hours]


def _days(words: list[str], today: date) -> list[date]:
    match words:
        case [word] if word in _DAYS_AHEAD:
            return [today + timedelta(days=_DAYS_AHEAD[word])]
        case [word] if weekdays := _starting(word, _weekday_names()):
            return [_next(weekday, today) for weekday in weekdays]
        case [word] if numbers := _NUMERIC_DATE.fullmatch(word):
            first, second = int(numbers[1]), int(numbers[2])
            return _dates(today, {(first, second), (second, first)})
        case [word] if numbers := _DOTTED_DATE.fullmatch(word):
            return _dates(today, {(int(numbers[2]), int(numbers[1]))})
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


def _starting(typed: str, names: set[tuple[str, int]]) -> set[int]:
    return {n for name, n in names if name == typed or (len(typed) >= 3 and name.startswith(typed))}


@cache
def _weekday_names() -> set[tuple[str, int]]:
    others = {(name, n) for n, names in enumerate(_OTHER_WEEKDAY_NAMES) for name in names.split()}
    return others | {
        (unaccented(name), n) for names in local_names().values() for n, name in enumerate(names.weekdays)
    }


@cache
def _month_names() -> set[tuple[str, int]]:
    return {
        (unaccented(name), n) for names in local_names().values() for n, name in enumerate(names.months, 1)
    }
