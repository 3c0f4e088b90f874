"""What a name may stand for: a zone, a country, a state or a town. And from a zone to its city's name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache

from babel import Locale, UnknownLocaleError

from tgbot.timezones.local_names import local_names
from tgbot.timezones.place_index import Place, areas, towns_named, towns_starting
from tgbot.timezones.spelling import name_key
from tgbot.timezones.zone_data import countries, current_name, iana_names
from tgbot.timezones.zone_places import OTHER_COUNTRY_NAMES, OTHER_NAMES, REGIONS, WELL_KNOWN

# What is not a town is weighed against towns as if it had this many people.
FAMOUS, _OBSCURE = 3_000_000, 10_000
_SMALLEST_SHARE = 0.005  # of a state's people, for a zone to be offered for it
_SHORTEST_TYPO = 5
_SMALLEST_MISSPELT = 50_000

Area = tuple[str, str]  # a country, and a region of it or ""


def places_named(key: str) -> list[Place]:
    return [*_index().get(key, ()), *towns_named(key)] if key else []


def areas_named(key: str) -> list[Area]:
    """The countries and states that may follow a town's name, as in `Paris, TX`."""
    return _areas().get(key, [])


def places_misspelt(key: str) -> list[Place]:
    if len(key) < _SHORTEST_TYPO:
        return []
    names = {name for name in _index() if name[0] == key[0]}
    names |= {name for name, towns in towns_starting(key[:2]) if towns[0].people >= _SMALLEST_MISSPELT}
    return [place for name in get_close_matches(key, names, cutoff=0.85) for place in places_named(name)]


@cache
def zones_in(area: Area) -> list[str]:
    """Without its remote corners, which can be asked for by name."""
    country, region = area
    if not region:
        zones = [zone for zone, code in countries().items() if code == country]
        return [zone for zone in WELL_KNOWN if zone in zones] or zones
    parts = sorted((part for part in areas() if (part.country, part.region) == area), key=lambda p: -p.people)
    return [part.zone for part in parts if part.people >= _SMALLEST_SHARE * parts[0].people]


def city_name(zone: str, language_code: str) -> str:
    language = re.split("[-_]", language_code.lower())[0]
    try:
        locale = Locale(language if language.isalpha() else "en")
    except UnknownLocaleError:
        locale = Locale("en")
    return str(locale.time_zones.get(zone, {}).get("city") or _last_part(zone))


def _last_part(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def _index() -> dict[str, list[Place]]:
    """All but towns."""
    index: dict[str, list[Place]] = defaultdict(list)

    def add(names: Iterable[str], zones: Iterable[str], people: int) -> None:
        places = [Place(zone, countries()[zone], "", people) for zone in zones]
        for key in set(map(name_key, names)):
            index[key] += places

    cities = [names.cities for names in local_names().values()]
    for zone in countries():
        names = [_last_part(zone), *(each[zone] for each in cities if zone in each)]
        add(names, [zone], FAMOUS if zone in WELL_KNOWN else _OBSCURE)
    for zone, listed in OTHER_NAMES.items():
        add(listed.split(","), [zone], FAMOUS)
    for area, names in _area_names():
        add(names, zones_in(area), FAMOUS)
    # Old names come last: to the tz database EST is Panama, and Iceland is Abidjan.
    for name in sorted(iana_names()):
        if (zone := current_name(name)) != name and zone in countries():
            unknown = (each for each in (name, _last_part(name)) if name_key(each) not in index)
            add(unknown, [zone], _OBSCURE)
    return dict(filter(lambda item: item[0], index.items()))


@cache
def _areas() -> dict[str, list[Area]]:
    index: dict[str, list[Area]] = defaultdict(list)
    for (country, region), names in _area_names():
        codes = [region, *REGIONS[country][region]] if region else [country]
        for key in {name_key(name) for name in names + codes if not name.isdecimal()} - {""}:
            index[key].append((country, region))
    return dict(index)


def _area_names() -> Iterator[tuple[Area, list[str]]]:
    for country, regions in REGIONS.items():
        for region, names in regions.items():
            yield (country, region), [name for name in names if not name.isupper()]
    territories = [names.countries for names in local_names().values()]
    for country in dict.fromkeys(countries().values()):
        names = [each.get(country, "").partition("(")[0] for each in territories]
        # "Ώρα Ελλάδας": the Greek genitive of most countries only adds a letter.
        names += [f"{name}ς" for name in names if name.endswith(("α", "ά"))]
        yield (country, ""), names + OTHER_COUNTRY_NAMES.get(country, "").split(",")
