"""Days and hours that lie ahead, as people type them in any of the bot's languages."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import Literal, NamedTuple

from tgbot.timezones.clocks import read_time_of_day
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.local_names import local_names
from tgbot.timezones.spelling import unaccented
from tgbot.timezones.zone_data import tzinfo_of

MONDAY, FRIDAY, SATURDAY = 0, 4, 5
ONE_DAY, ONE_WEEK = timedelta(days=1), timedelta(days=7)
_MORNING, _EVENING = 9 * 60, 20 * 60
_MOST_WORDS, _LONGEST_START = 24, 7

# All of these are matched against unaccented text, in which й is и.
_NEXT = re.compile(
    r"\b(?:next|επομεν\w+|αλλ[ηο]σ?|(?:nachste|kommende)[nrsm]?|proxim[ao]|que viene|que vem|следующ\w+)\b"
)
_THIS = re.compile(
    r"\b(?:this(?: coming)?|αυτ[ηο]σ?|diese[nrsm]?|[nd]?es[ts][ae]|эт(?:[иу]|о[тим]|их|ого))\b"
)
_AT = re.compile(r"\b(?:at|στισ|um|las?|as|в)\b")
_FILLER = re.compile(
    r"\b(?:for|on|at|in|the|of|για|τη[νσ]?|το[νυ]?|τισ|στισ"
    r"|fur|zu[mr]|ubers?|de[rn]|das|um(?= [0-9])|(?<![0-9] )am(?= +\w)"
    r"|en|em|dentro de|daqui a|el|(?:a )?las?|por|de"
    r"|o|as|a(?= +(?:noite|tarde|prox))"
    r"|n[ao]|da|через|на|во?)\b|[- ]feira\b|!|(?<![0-9]),|,(?![0-9])|(?<![0-9]\.[0-9]{2})\.$"
)
# "Bis zum 15.", "hasta el 15", "até dia 15" and "до 15-го" name a day of the month, not an hour.
_ORDINAL = re.compile(
    r"(?<![0-9] )\b(?:zum|am|el dia|el|dia) ([0-9]{1,2})\.?(?=$| de | [^\W\d]+$)(?! horas)"
    r"|\b([0-9]{1,2})(?:-?го(?: числа)?| числа)\b"
)
_DAY_AFTER_TOMORROW = re.compile(r"\b(?:day after tomorrow|pasado manana|depois de amanha)\b")
WEEKS = (
    "week",
    "εβδομαδα",
    "εβδομαδασ",
    "βδομαδα",
    "βδομαδασ",
    "woche",
    "semana",
    "недели",
    "неделе",
    "неделю",
)
DAYS_AHEAD = {
    **dict.fromkeys(("today", "σημερα", "heute", "hoy", "hoje", "сегодня"), 0),
    **dict.fromkeys(("tomorrow", "tmrw", "αυριο", "morgen", "manana", "amanha", "завтра"), 1),
    **dict.fromkeys(("overmorrow", "μεθαυριο", "ubermorgen", "послезавтра"), 2),
}
_MORNINGS = ("morning", "πρωι", "morgen", "morgens", "fruh", "manana", "manha", "утра", "утром")
_PARTS_OF_DAY = {
    **dict.fromkeys(("noon", "μεσημερι", "mittag", "mediodia", "meio-dia", "полудня", "обеда"), 12 * 60),
    **dict.fromkeys(("afternoon", "απογευμα", "nachmittag", "tarde", "днем"), 16 * 60),
    **dict.fromkeys(("evening", "night", "tonight", "βραδυ", "αποψε", "abend", "noche", "noite"), _EVENING),
    **dict.fromkeys(("abends", "nacht", "вечера", "вечером"), _EVENING),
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
DOTTED_DATE = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})(?:\.(?:[0-9]{2}|[0-9]{4})?)?")
_NUMERIC_DATE = re.compile(r"(?:[0-9]{4}-)?([0-9]{1,2})[-/]([0-9]{1,2})(?:/[0-9]{2,4})?")


class Phrase(NamedTuple):
    """The words that matter, and whether "this" or "next" stood among them."""

    words: list[str]
    which: Literal["", "this", "next"] = ""


def phrase(plain: str) -> Phrase:
    """Of unaccented text."""
    text = _DAY_AFTER_TOMORROW.sub("overmorrow", _ORDINAL.sub(r"\1\2th", plain))
    words = _THIS.sub(" ", _NEXT.sub(" ", _FILLER.sub(" ", text))).split()
    return Phrase(words, "next" if _NEXT.search(text) else "this" if _THIS.search(text) else "")


def local_time(now: float, zone: str | None) -> datetime:
    return datetime.fromtimestamp(now, tzinfo_of(zone) if zone else UTC)


def read_start(text: str, now: float, zone: str | None) -> list[int]:
    """When a game may be meant to begin, earliest first: `20:00`, `tonight`, `friday at 8`.

    It takes an hour or a part of the day. A bare `8` or `8h` is not one, but `1:30` is, as well as a length.
    """
    typed, local = phrase(plain := unaccented(text)), local_time(now, zone)
    is_a_length = ":" not in plain and (read_lengths(plain) or plain.strip().isdecimal())
    if not typed.words or (is_a_length and not _AT.search(plain)):
        return []
    found = timed_days(typed, local, _MORNING)
    # "Morgen" and "mañana" alone are a day, with no hour.
    if not found and not read_days(typed, local.date()):
        found = next_times(typed.words, local, _MORNING)
    *day, part = typed.words
    is_today = not day or read_days(Phrase(day), local.date()) == [local.date()]
    if is_today and _PARTS_OF_DAY.get(part) == _EVENING and local.hour * 60 >= _EVENING:
        found = [at(local.date(), local.hour * 60, local) + timedelta(hours=1)]  # the evening has begun
    return sorted({int(each.timestamp()) for each in found if each > local})


def split_start(text: str, now: float, zone: str | None) -> tuple[list[int], str]:
    """The start that the longest run of these words names, and the other words."""
    words = text.split()
    last = min(len(words), _MOST_WORDS)
    for length in range(min(last, _LONGEST_START), 0, -1):
        for first in range(last - length + 1):
            if found := read_start(" ".join(words[first : first + length]), now, zone):
                return found, " ".join(words[:first] + words[first + length :])
    return [], " ".join(words)


def at(day: date, minutes: int, now: datetime) -> datetime:
    return datetime.combine(day, time(*divmod(minutes, 60)), now.tzinfo)


def timed_days(typed: Phrase, now: datetime, morning: int) -> list[datetime]:
    """A day and an hour, in either order."""
    words = typed.words
    for cut in range(1, len(words)):
        for day_words, time_words in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            is_tonight = day_words in (["tonight"], ["αποψε"])
            days = [now.date()] if is_tonight else read_days(typed._replace(words=day_words), now.date())
            times = [each for each in _times(time_words, morning) if not is_tonight or each >= 12 * 60]
            if days and times:
                return [at(day, minutes, now) for day in days for minutes in times]
    return []


def next_times(words: list[str], now: datetime, morning: int) -> list[datetime]:
    """An hour with no day is the next time that the clock shows it."""
    today = (at(now.date(), minutes, now) for minutes in _times(words, morning))
    return [moment if moment > now else moment + ONE_DAY for moment in today]


def _times(words: list[str], morning: int) -> list[int]:
    typed, parts = "".join(words), _PARTS_OF_DAY | dict.fromkeys(_MORNINGS, morning)
    return [parts[typed]] if typed in parts else read_time_of_day(typed)


def read_days(typed: Phrase, today: date) -> list[date]:
    match typed.words:
        case [word] if word in DAYS_AHEAD:
            return [today + timedelta(days=DAYS_AHEAD[word])]
        case [word] if weekdays := weekdays_named(word):
            return [day for weekday in weekdays for day in coming(weekday, today, typed.which == "next")]
        case [first_word, second_word] if typed.which and {first_word, second_word} & {*WEEKS}:
            name = second_word if first_word in WEEKS else first_word
            monday = today - timedelta(days=today.weekday()) + ONE_WEEK * (typed.which == "next")
            return [monday + timedelta(days=weekday) for weekday in weekdays_named(name)]
        case [word] if numbers := _NUMERIC_DATE.fullmatch(word):
            first, second = int(numbers[1]), int(numbers[2])
            return _dates(today, {(first, second), (second, first)})
        case [word] if numbers := DOTTED_DATE.fullmatch(word):
            return _dates(today, {(int(numbers[2]), int(numbers[1]))})
        case [word] if not word.isdecimal() and (day := _DAY_OF_MONTH.fullmatch(word)):
            return _dates(today, {(month, int(day[1])) for month in range(1, 13)})[:1]
        case [first_word, second_word]:
            for number, name in ((first_word, second_word), (second_word, first_word)):
                if day := _DAY_OF_MONTH.fullmatch(number):
                    return _dates(today, {(month, int(day[1])) for month in _starting(name, _month_names())})
    return []


def coming(weekday: int, today: date, said_next: bool = False) -> list[date]:
    """On a Monday, "next Friday" is this week's to some people and next week's to others."""
    first = today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    is_near = weekday > today.weekday() or first == today + ONE_DAY
    return [first, first + ONE_WEEK] if said_next and is_near else [first]


def weekdays_named(word: str) -> set[int]:
    return _starting(word, _weekday_names())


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
