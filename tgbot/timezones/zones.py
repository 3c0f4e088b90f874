"""Time zones as people give them. A zone is an IANA name, or a fixed offset written `UTC+05:30`."""

import re
from datetime import datetime

from tgbot.timezones.zone_data import current_name, fixed_zone, is_fixed, is_zone, offset_minutes, tzinfo_of
from tgbot.timezones.zone_names import city_name, one_per_clock, unaccented, zones_named
from tgbot.timezones.zone_places import WELL_KNOWN

__all__ = ["is_fixed", "is_zone", "read_zone", "tzinfo_of", "zone_label", "zones_at_hour"]

MAX_CHOICES = 8
_LONGEST_TEXT = 80
_DAY = 24 * 60
_ALWAYS_OFFERED = "Europe/Athens"
_DASHES = str.maketrans("−–—‐‑", "-----")
_OFFSET = re.compile(
    r"(?:(?:utc|gmt|ut)(?P<bare>[+-]?)|(?P<sign>[+-]))(?P<hours>\d\d?)"
    r"(?:[.,](?P<fraction>5|50|75)|[:.,h]?(?P<minutes>\d\d))?h?(?:utc|gmt)?"
)
_CLOCK = re.compile(
    r"(?:it'?s|itis|ειναι)?(?P<hour>\d\d?)(?:[:.,h]?(?P<minute>\d\d)(?::\d\d)?)?"
    r"(?:(?P<am>a\.?m|π\.?μ|(?:το)?πρωι)|(?P<pm>p\.?m|μ\.?μ|(?:το)?(?:απογευμα|μεσημερι))|h|o'?clock)?\.?"
)
# Minutes that a typed clock may be off. The first of these that finds any offset decides.
_TOLERANCES = (5, 14, 59)


def read_zone(text: str, now: float) -> list[str]:
    """The zones that typed text may mean: one if it is clear, several to choose from, or none."""
    if len(text := text.strip()) > _LONGEST_TEXT:
        return []
    compact = "".join(unaccented(text).translate(_DASHES).replace("’", "'").split()).strip("\"'()<>«»")
    if compact.removeprefix("etc/") in ("utc", "gmt", "ut", "z", "zulu", "0", "greenwich", "universal"):
        return [fixed_zone(0)]
    if match := _OFFSET.fullmatch(compact.removeprefix("etc/")):
        # The tz database's Etc/GMT+5 is five hours behind; everybody else's GMT+5 is ahead.
        zone = fixed_zone(_minutes_ahead(match) * (-1 if compact.startswith("etc/gmt") else 1))
        return [zone] if is_zone(zone) and int(match["minutes"] or 0) < 60 else []
    if match := _CLOCK.fullmatch(compact):
        zones = [zone for minute in _readings(match) for zone in _offsets_showing(minute, now)]
        return zones[:MAX_CHOICES]
    return zones_named(text, now)[:MAX_CHOICES]


def zones_at_hour(hour: int, now: float) -> list[str]:
    """Well-known zones where it is now that hour, most populous first."""
    if not 0 <= hour < 24:
        raise ValueError(f"{hour} is not an hour of the day")
    zones = [zone for zone in WELL_KNOWN if datetime.fromtimestamp(now, tzinfo_of(zone)).hour == hour]
    favoured = [zone for zone in zones if zone == _ALWAYS_OFFERED] + zones
    # Each kind of clock gets a place before any gets a second.
    chosen = list(dict.fromkeys(one_per_clock(favoured, now) + zones))[:MAX_CHOICES]
    return [zone for zone in zones if zone in chosen]


def zone_label(zone: str, language_code: str) -> str:
    if not is_fixed(zone):
        return city_name(current_name(zone), language_code)
    ahead = offset_minutes(zone, 0)
    hours, minutes = divmod(abs(ahead), 60)
    offset = f"{'-' if ahead < 0 else '+'}{hours}" + (f":{minutes:02}" if minutes else "")
    return f"UTC{offset if ahead else ''}"


def _minutes_ahead(offset: re.Match[str]) -> int:
    minutes = round(float(f"0.{offset['fraction']}") * 60) if offset["fraction"] else offset["minutes"]
    sign = -1 if "-" in (offset["sign"], offset["bare"]) else 1
    return sign * (int(offset["hours"]) * 60 + int(minutes or 0))


def _readings(clock: re.Match[str]) -> list[int]:
    """The minutes of the day that a clock may mean: `2:30` is either half of the day, `02:30` is night."""
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if hour > (12 if clock["am"] else 24) or minute > 59:
        return []
    if clock["am"] or clock["pm"]:
        hours = [hour % 12 + (12 if clock["pm"] else 0)]
    else:
        hours = [hour, hour + 12] if len(clock["hour"]) == 1 and hour else [hour]
    return [hour * 60 + minute for hour in hours]


def _offsets_showing(minute_of_day: int, now: float) -> list[str]:
    def error(offset: int) -> float:
        return abs((now // 60 + offset - minute_of_day + _DAY / 2) % _DAY - _DAY / 2)

    in_use = dict.fromkeys(offset_minutes(zone, now) for zone in WELL_KNOWN)
    for tolerance in _TOLERANCES:
        if near := [offset for offset in in_use if error(offset) <= tolerance]:
            return [fixed_zone(offset) for offset in sorted(near, key=error)]
    return []
