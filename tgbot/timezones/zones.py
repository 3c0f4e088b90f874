"""Time zones as people give them. A zone is an IANA name, or a fixed offset written `UTC+05:30`."""

import re
from datetime import datetime
from statistics import mode

from tgbot.timezones.clocks import has_minutes, read_time_of_day
from tgbot.timezones.places import ZoneReading, read_place
from tgbot.timezones.spelling import unaccented
from tgbot.timezones.zone_data import (
    current_name,
    fixed_zone,
    is_fixed,
    is_zone,
    offset_minutes,
    one_per_clock,
    tzinfo_of,
    year_of_offsets,
)
from tgbot.timezones.zone_names import city_name
from tgbot.timezones.zone_places import WELL_KNOWN

__all__ = ["is_fixed", "is_zone", "likely_zone", "read_zone", "tzinfo_of", "zone_label", "zones_at_hour"]

MAX_CHOICES = 8
_LONGEST_TEXT = 80
_DAY = 24 * 60
_ALWAYS_OFFERED = "Europe/Athens"
# Where most of those live who have Telegram in a language. English says nothing.
_HOMES = dict(
    pair.split(":")
    for pair in [
        "el:Europe/Athens",
        "de:Europe/Berlin",
        "es:Europe/Madrid",
        "pt:America/Sao_Paulo",
        "pt-pt:Europe/Lisbon",
        "ru:Europe/Moscow",
        "uk:Europe/Kyiv",
        "fr:Europe/Paris",
        "it:Europe/Rome",
        "nl:Europe/Amsterdam",
        "pl:Europe/Warsaw",
        "tr:Europe/Istanbul",
        "fa:Asia/Tehran",
        "id:Asia/Jakarta",
        "ja:Asia/Tokyo",
        "ko:Asia/Seoul",
        "zh:Asia/Shanghai",
    ]
)
_DASHES = str.maketrans("−–—‐‑", "-----")
_OFFSET = re.compile(
    r"(?:(?:utc|gmt|ut)(?P<bare>[+-]?)|(?P<sign>[+-]))(?P<hours>\d\d?)"
    r"(?:[.,](?P<fraction>5|50|75)|[:.,h]?(?P<minutes>\d\d))?h?(?:utc|gmt)?"
)
_OFFSET_IN_TEXT = re.compile(r"(?:\b(?:utc|gmt)\s*)?[+-]\s*[0-9]{1,2}(?:[:.]?[0-9]{1,2})?|\b(?:utc|gmt)\b")
_UTC = ("utc", "gmt", "zulu", "universal", "greenwichmeantime")
# Minutes that a typed clock may be off. The first of these that finds any offset decides.
_TOLERANCES = (5, 14, 59)


def read_zone(text: str, now: float) -> ZoneReading:
    """A place, an offset, both, or the time on the person's clock."""
    if len(text := text.strip()) > _LONGEST_TEXT:
        return ZoneReading([])
    plain = unaccented(text).translate(_DASHES).replace("’", "'")
    compact = "".join(plain.split()).strip("\"'()<>«»")
    if compact.removeprefix("etc/") in _UTC or _OFFSET.fullmatch(compact.removeprefix("etc/")):
        zone = _offset_zone(compact)
        return ZoneReading([zone], certain=True) if zone else ZoneReading([])
    if minutes := read_time_of_day(compact):
        reading = _by_clock(minutes, has_minutes(compact), now)
    elif offset := _OFFSET_IN_TEXT.search(plain):
        place = read_place(plain.replace(offset[0], " ").strip(" (),"), now)
        reading = _place_with_offset(place, _offset_zone("".join(offset[0].split())), now)
    else:
        reading = read_place(text, now)
    return reading._replace(zones=reading.zones[:MAX_CHOICES])


def zones_at_hour(hour: int, now: float) -> list[str]:
    """Well-known zones where it is now that hour, most populous first."""
    if not 0 <= hour < 24:
        raise ValueError(f"{hour} is not an hour of the day")
    zones = [zone for zone in WELL_KNOWN if datetime.fromtimestamp(now, tzinfo_of(zone)).hour == hour]
    favoured = [zone for zone in zones if zone == _ALWAYS_OFFERED] + zones
    # Each kind of clock gets a place before any gets a second.
    chosen = list(dict.fromkeys(one_per_clock(favoured, now) + zones))[:MAX_CHOICES]
    return [zone for zone in zones if zone in chosen]


def likely_zone(language: str, friends: list[tuple[str, str]]) -> str:
    """A guess to offer, from someone's language and the language and zone of each person whom they join."""
    code = language.lower().replace("_", "-")
    alike = [zone for spoken, zone in friends if spoken[:2] == code[:2]]
    home = _HOMES.get(code) or _HOMES.get(code.partition("-")[0])
    return mode(alike or ([home] if home else [zone for _, zone in friends]) or ["Europe/London"])


def zone_label(zone: str, language_code: str) -> str:
    if not is_fixed(zone):
        return city_name(current_name(zone), language_code)
    ahead = offset_minutes(zone, 0)
    hours, minutes = divmod(abs(ahead), 60)
    offset = f"{'-' if ahead < 0 else '+'}{hours}" + (f":{minutes:02}" if minutes else "")
    return f"UTC{offset if ahead else ''}"


def _offset_zone(compact: str) -> str | None:
    if compact.removeprefix("etc/") in _UTC:
        return fixed_zone(0)
    if not (match := _OFFSET.fullmatch(compact.removeprefix("etc/"))) or int(match["minutes"] or 0) >= 60:
        return None
    # The tz database's Etc/GMT+5 is five hours behind; everybody else's GMT+5 is ahead.
    zone = fixed_zone(_minutes_ahead(match) * (-1 if compact.startswith("etc/gmt") else 1))
    return zone if is_zone(zone) else None


def _minutes_ahead(offset: re.Match[str]) -> int:
    minutes = round(float(f"0.{offset['fraction']}") * 60) if offset["fraction"] else offset["minutes"]
    sign = -1 if "-" in (offset["sign"], offset["bare"]) else 1
    return sign * (int(offset["hours"]) * 60 + int(minutes or 0))


def _place_with_offset(place: ZoneReading, fixed: str | None, now: float) -> ZoneReading:
    """`GMT+2 Athens` is Athens in summer too: people give the offset that they remember."""
    if fixed is None:
        return ZoneReading(place.zones)
    agreeing = [zone for zone in place.zones if offset_minutes(fixed, now) in year_of_offsets(zone, now)]
    if agreeing:
        return ZoneReading(agreeing, certain=len(agreeing) == 1 and place.certain)
    return ZoneReading([fixed, *place.zones])


def _by_clock(minutes: list[int], exact: bool, now: float) -> ZoneReading:
    def error(offset: int, minute: int) -> float:
        return abs((now // 60 + offset - minute + _DAY / 2) % _DAY - _DAY / 2)

    in_use = dict.fromkeys(offset_minutes(zone, now) for zone in WELL_KNOWN)
    errors = {offset: min(error(offset, minute) for minute in minutes) for offset in in_use}
    offsets: list[int] = []
    for minute in minutes:
        near = ([offset for offset in in_use if error(offset, minute) <= most] for most in _TOLERANCES)
        offsets += sorted(next(filter(None, near), []), key=errors.__getitem__)
    certain = exact and len(minutes) == len(offsets) == 1 and errors[offsets[0]] <= _TOLERANCES[1]
    return ZoneReading([fixed_zone(offset) for offset in offsets], certain)
