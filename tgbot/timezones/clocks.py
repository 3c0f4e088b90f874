"""A time of day as people type it."""

import re

_CLOCK = re.compile(
    r"(?:it'?s|itis|ειναι|esist|sonlas|esla|sao|сеичас)?"
    r"(?P<hour>[0-9]{1,2})(?:[:.,h]?(?P<minute>[0-9]{2})(?::[0-9]{2})?)?(?:uhr|horas?|час(?:а|ов)?)?"
    r"(?:(?P<am>a\.?m|π\.?μ|(?:το)?πρωι|(?:inthe)?morning|morgens|fruh|(?:dela)?manana|(?:da)?manha|утра)"
    r"|(?P<pm>p\.?m|μ\.?μ|(?:το)?(?:απογευμα|μεσημερι)|(?:inthe)?(?:afternoon|evening)"
    r"|(?:nach)?mittags|abends|(?:dela|da)?tarde|дня|вечера)"
    r"|(?P<night>(?:at)?night|(?:το)?βραδυ|(?:τη)?νυχτα|nachts|(?:dela)?noche|(?:da)?noite|ночи)"
    r"|h|o'?clock)?(?:here|now)?\.?"
)


def read_time_of_day(compact: str) -> list[int]:
    """The minutes of the day that unaccented text without spaces may mean.

    `2:30` and `10:30` are either half of the day; `02:30` is night.
    """
    if not (clock := _CLOCK.fullmatch(compact)):
        return []
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if hour > (12 if clock["am"] else 24) or minute > 59:
        return []
    if hour > 12:
        hours = [hour % 24]
    elif clock["night"]:
        hours = [hour % 12 + (12 if 6 <= hour < 12 else 0)]
    elif clock["am"] or clock["pm"]:
        hours = [hour % 12 + (12 if clock["pm"] else 0)]
    else:
        hours = [hour] if clock["hour"].startswith("0") else [hour, (hour + 12) % 24]
    return [hour * 60 + minute for hour in hours]


def has_minutes(compact: str) -> bool:
    """Whether this is a time like `14:30`, and not a bare `14`, which could be any number."""
    clock = _CLOCK.fullmatch(compact)
    return bool(clock and clock["minute"] and not compact.isdecimal())
