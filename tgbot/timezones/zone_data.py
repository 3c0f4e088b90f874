"""What the tz database knows. It is read from the `tzdata` package, so that every host agrees."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

_FIXED = re.compile(r"UTC([+-])([0-9]{2}):(00|15|30|45)")
_WESTMOST, _EASTMOST = -12 * 60, 14 * 60
_MONTH = 30 * 86400


def fixed_zone(minutes: int) -> str:
    return f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"


def _fixed_minutes(text: str) -> int | None:
    if not (match := _FIXED.fullmatch(text)):
        return None
    minutes = (int(match[2]) * 60 + int(match[3])) * (-1 if match[1] == "-" else 1)
    return minutes if _WESTMOST <= minutes <= _EASTMOST and fixed_zone(minutes) == text else None


def is_zone(text: str) -> bool:
    """Whether this is a zone exactly as it is stored."""
    return _fixed_minutes(text) is not None or text in iana_names()


def is_fixed(zone: str) -> bool:
    """Whether this is a bare offset, which follows no place's daylight saving."""
    return _fixed_minutes(zone) is not None or current_name(zone).startswith("Etc/")


@cache
def tzinfo_of(zone: str) -> tzinfo:
    if (minutes := _fixed_minutes(zone)) is not None:
        return timezone(timedelta(minutes=minutes), zone)
    if zone not in iana_names():
        raise ValueError(f"{zone!r} is not a time zone")
    with files("tzdata").joinpath(f"zoneinfo/{zone}").open("rb") as file:
        return ZoneInfo.from_file(file, zone)


def offset_minutes(zone: str, now: float) -> int:
    offset = datetime.fromtimestamp(now, tzinfo_of(zone)).utcoffset() or timedelta()
    return offset // timedelta(minutes=1)


def year_of_offsets(zone: str, now: float) -> tuple[int, ...]:
    """Equal for zones whose clocks agree all year. Three looks a month tell Cairo from Athens."""
    return tuple(offset_minutes(zone, now + third * _MONTH / 3) for third in range(37))


def one_per_clock(zones: Iterable[str], now: float) -> list[str]:
    """The first of each set of zones whose clocks always agree."""
    firsts: dict[tuple[int, ...], str] = {}
    for zone in dict.fromkeys(zones):
        firsts.setdefault(year_of_offsets(zone, now), zone)
    return list(firsts.values())


@cache
def iana_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"}


@cache
def countries() -> dict[str, str]:
    """The country code of each zone that is named after a place."""
    rows = (line.split("\t") for line in _lines("zone.tab") if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}


def current_name(zone: str) -> str:
    """Europe/Kyiv for Europe/Kiev, America/New_York for US/Eastern."""
    return _old_names().get(zone, zone)


@cache
def _old_names() -> dict[str, str]:
    links = (line.split() for line in _lines("tzdata.zi") if line.startswith("L "))
    return {name: target for _, target, name in links if name not in countries()}


def _lines(name: str) -> list[str]:
    return files("tzdata").joinpath(f"zoneinfo/{name}").read_text("utf-8").splitlines()
