"""From the name of a place to its zones, and from a zone to its city's name."""

import pickle
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import NamedTuple

from babel import localedata

from tgbot.timezones.zone_data import countries, current_name, iana_names, year_of_offsets
from tgbot.timezones.zone_places import OTHER_COUNTRY_NAMES, OTHER_NAMES, WELL_KNOWN

_GREEK_SOUNDS = "a v g d e z i th i k l m n x o p r s t y f ch ps o"
_TO_LATIN = str.maketrans(dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_SOUNDS.split(), strict=True)))
_FILLER = re.compile(r"\b(?:i am|i'm|i live|in|the|time ?zone|time|standard|daylight|summer|ωρα|ζωνη)\b")
_FLAG = re.compile("[🇦-🇿]{2}")
_RANK = {zone: rank for rank, zone in enumerate(WELL_KNOWN)}
_SHORTEST_TYPO = 5


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")).lower()


def zones_named(text: str, now: float) -> list[str]:
    """The zones that a name may mean, best known first, and no two whose clocks always agree."""
    zones = _exactly(text) or _in_parts(text, now) or _misspelt(text)
    return one_per_clock(sorted(zones, key=lambda zone: _RANK.get(zone, len(_RANK))), now)


def one_per_clock(zones: Iterable[str], now: float) -> list[str]:
    firsts: dict[tuple[int, ...], str] = {}
    for zone in zones:
        firsts.setdefault(year_of_offsets(zone, now), zone)
    return list(firsts.values())


def city_name(zone: str, language_code: str) -> str:
    language = re.split("[-_]", language_code.lower())[0]
    return _places(language).cities.get(zone) or _places("root").cities.get(zone) or _last_part(zone)


class _Places(NamedTuple):
    cities: dict[str, str]  # by zone
    countries: dict[str, str]  # by code


@cache
def _places(language: str) -> _Places:
    if not language.isalpha() or not localedata.exists(language):
        return _Places({}, {})
    # Babel's `Locale` would keep megabytes of calendars and currencies in memory for good.
    cldr = pickle.loads(Path(localedata.resolve_locale_filename(language)).read_bytes())
    cities = {zone: names["city"] for zone, names in cldr["time_zones"].items() if "city" in names}
    return _Places(cities, cldr["territories"])


def _last_part(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _key(name: str) -> str:
    latin = _FILLER.sub("", unaccented(name)).replace("ου", "ou").translate(_TO_LATIN)
    return "".join(filter(str.isalnum, latin.replace("&", "and")))


def _exactly(text: str) -> tuple[str, ...]:
    if flag := _FLAG.fullmatch(text.strip()):
        code = "".join(chr(ord(letter) - ord("🇦") + ord("A")) for letter in flag[0])
        return _zones_of(code)
    return _index().get(_key(text), ())


def _in_parts(text: str, now: float) -> tuple[str, ...]:
    """`Athens, Greece` or `Europe/Thessaloniki`. Parts that disagree, like `Paris, Texas`, give a choice."""
    parts = re.split(r"[,/()]", text.rpartition("/")[2])
    if len(parts) == 1 and "/" not in text:
        words = text.split()
        halves = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))
        parts = next((pair for pair in halves if all(map(_exactly, pair))), [])
    found = [zones for part in parts if (zones := _exactly(part))]
    if not found:
        return ()
    clocks = set.intersection(*({year_of_offsets(zone, now) for zone in zones} for zones in found))
    agreed = tuple(zone for zone in found[0] if year_of_offsets(zone, now) in clocks)
    return agreed or tuple(zone for zones in found for zone in zones)


def _misspelt(text: str) -> tuple[str, ...]:
    key = _key(text.rpartition("/")[2])
    if len(key) < _SHORTEST_TYPO:
        return ()
    names = [name for name in _index() if name[0] == key[0] and len(name) >= _SHORTEST_TYPO]
    close = get_close_matches(key, names, cutoff=0.83)
    return tuple(zone for name in close for zone in _index()[name])


@cache
def _index() -> dict[str, tuple[str, ...]]:
    index: dict[str, dict[str, None]] = defaultdict(dict)
    for name, zone in _names():
        index[_key(name)][zone] = None
    known = {key: tuple(zones) for key, zones in index.items() if key}
    # Old names come last: to the tz database EST is Panama, and Iceland is Abidjan.
    for name in sorted(iana_names()):
        if (zone := current_name(name)) in countries():
            known.setdefault(_key(name), (zone,))
            if name.partition("/")[0] in ("Africa", "America", "Asia", "Australia", "Europe"):
                known.setdefault(_key(_last_part(name)), (zone,))
    return known


def _names() -> Iterator[tuple[str, str]]:
    catalogues = (file.name for file in files("tgbot").joinpath("locales").iterdir())
    languages = ["en", *(name.removesuffix(".po") for name in catalogues if name.endswith(".po"))]
    codes = dict.fromkeys(language.partition("_")[0] for language in languages)
    for zone in countries():
        yield _last_part(zone), zone
        yield from ((city_name(zone, code), zone) for code in codes)
    for country in dict.fromkeys(countries().values()):
        spellings = [_places(code).countries.get(country, "").partition("(")[0] for code in codes]
        # "Ώρα Ελλάδας": the Greek genitive of most countries only adds a letter.
        spellings += [f"{name}ς" for name in spellings if name.endswith(("α", "ά"))]
        spellings += OTHER_COUNTRY_NAMES.get(country, "").split(",")
        yield from product(spellings, _zones_of(country))
    for zone, names in OTHER_NAMES.items():
        for name in names.split(","):
            yield name, zone


def _zones_of(country: str) -> tuple[str, ...]:
    """Without its remote corners, which can be asked for by name."""
    zones = tuple(zone for zone, code in countries().items() if code == country)
    return tuple(zone for zone in zones if zone in _RANK) or zones
