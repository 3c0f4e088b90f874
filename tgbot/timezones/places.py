"""From a typed place, or a point on the map, to its zone. Whatever is in doubt comes back as a question."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tgbot.timezones.place_index import Place, zones_around
from tgbot.timezones.spelling import name_key, unaccented
from tgbot.timezones.zone_data import countries, current_name, iana_names, one_per_clock, year_of_offsets
from tgbot.timezones.zone_names import FAMOUS, Area, areas_named, places_misspelt, places_named, zones_in
from tgbot.timezones.zone_places import EVERYDAY_WORDS

# A name is certain if its biggest bearer has this many times the people of any on another clock,
_CLEAR_LEAD = 20
# if none of those is this big or it is world-famous,
_SMALLEST_RIVAL = 10_000
# and if it is too big to be mistaken for a village that the index lacks.
_SMALLEST_CERTAIN = 50_000
_SMALLEST_OFFERED = 20_000  # when another country already stands for its clock
# A point is certain if a town is this near, and none on another clock is nearly as near.
_NEAR_KM, _BORDER_KM = 60, 25
_MOST_WORDS = 8

_LEAD_IN = re.compile(
    r"^(?:(?:i am|i'?m|i live|we are|my|it'?s|ειμαι|μενω|ζω|in|from|the|is|time ?zone|στ[ηο]ν?|στα|απο"
    r"|ich (?:bin|wohne|lebe)|aus|(?:estoy|vivo) en|soy de|(?:estou|moro) (?:em|n[ao])|я|живу|в|из) )+"
)
_FILLER = re.compile(
    r"\b(?:time ?zone|time|standard|daylight|summer|please|ωρα|ζωνη|zeit|hora de|horario de|время)\b"
)
_FLAG = re.compile("[🇦-🇿]{2}")


class ZoneReading(NamedTuple):
    """The zones that something may mean, likeliest first. Only a certain one may be set without asking."""

    zones: list[str]
    certain: bool = False


def read_place(text: str, now: float) -> ZoneReading:
    if zone := _by_iana_name().get(text.lower().replace(" ", "_")):
        return ZoneReading([zone], certain=True)
    plain = _LEAD_IN.sub("", " ".join(unaccented(text).replace("’", "'").split()))
    words = re.findall(r"[^\s,/()]+", _FILLER.sub("", plain.rpartition("/")[2]))
    key = name_key(" ".join(words))
    if not key and (flag := _FLAG.fullmatch(text)):
        code = "".join(chr(ord(letter) - ord("🇦") + ord("A")) for letter in flag[0])
        zones = one_per_clock(zones_in((code, "")), now)
        return ZoneReading(zones, certain=len(zones) == 1)
    if len(words) > _MOST_WORDS:
        return ZoneReading([])
    # The whole comes first, for "New Mexico" is not a town in Mexico. A comma says that it is not one name.
    whole = places_named(key)
    if (not whole or "," in plain) and (towns := list(_towns_in_areas(words))):
        # The IN of "Salem, IN" is both India and Indiana, and the bigger town proves nothing.
        in_one_country = len({town.country for town in towns}) == 1
        return _weighed(towns, now, smallest=0 if in_one_country else sys.maxsize)
    if whole:
        reading = _weighed(whole, now, _SMALLEST_CERTAIN)
        return ZoneReading(reading.zones) if key in EVERYDAY_WORDS else reading
    return _guessed(words, now)


def read_location(latitude: float, longitude: float, now: float) -> ZoneReading:
    """By the towns around it. Far out at sea there are none."""
    if not (-90 <= latitude <= 90 and -180 <= longitude <= 180):
        return ZoneReading([])
    distances = zones_around(latitude, longitude, 2) or zones_around(latitude, longitude, 6)
    nearest = min(distances.values(), default=0)
    near = [zone for zone, km in distances.items() if km <= 2 * nearest + _BORDER_KM]
    zones = one_per_clock(sorted(near, key=distances.__getitem__), now)
    return ZoneReading(zones, certain=len(zones) == 1 and nearest <= _NEAR_KM)


def _weighed(places: Iterable[Place], now: float, smallest: int) -> ZoneReading:
    ranked = sorted(places, key=lambda place: -place.people)
    biggest: dict[tuple[int, ...], Place] = {}
    for place in ranked:
        biggest.setdefault(year_of_offsets(place.zone, now), place)
    first, *others = biggest.values()
    rival = others[0].people if others else 0
    is_clear = first.people >= _CLEAR_LEAD * rival and (rival < _SMALLEST_RIVAL or first.people >= FAMOUS)
    if is_clear and first.people >= smallest:
        return ZoneReading([first.zone], certain=True)
    # Somebody in the Greek Tripoli looks for Athens, and would not think of Beirut.
    offered = {place.country for place in biggest.values()}
    abroad = [place for place in ranked if place.country not in offered and place.people >= _SMALLEST_OFFERED]
    return ZoneReading(list(dict.fromkeys(place.zone for place in (*biggest.values(), *abroad))))


def _halves(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    for cut in range(1, len(words)):
        yield words[:cut], words[cut:]
        yield words[cut:], words[:cut]


def _towns_in_areas(words: list[str]) -> Iterator[Place]:
    """`Paris TX`, `Greece, Athens` or `Portland, Maine, USA`."""
    for name, rest in _halves(words):
        if wanted := _areas(rest):
            for place in places_named(name_key(" ".join(name))):
                if (place.country, place.region) in wanted or (place.country, "") in wanted:
                    yield place


def _areas(words: list[str]) -> list[Area]:
    found = list(areas_named(name_key(" ".join(words))))
    for cut in range(1, len(words)):
        wider = areas_named(name_key(" ".join(words[cut:])))
        found += [area for area in areas_named(name_key(" ".join(words[:cut]))) if (area[0], "") in wider]
    return found


def _guessed(words: list[str], now: float) -> ZoneReading:
    """For text of which only a part is known, or which is nearly a name."""
    zones = [zone for area in _areas(words) for zone in zones_in(area)]
    places = places_misspelt(name_key(" ".join(words)))
    for name, rest in _halves(words):
        # A short word in a sentence is hardly ever a place: "it", "me" and "to" are all countries or states.
        if len(key := name_key(" ".join(name))) > 3:
            named = places_named(key)
            if named or (words[-1] == rest[-1] and len(words[-1]) > 2):
                zones += [zone for area in _areas(rest) for zone in zones_in(area)]
            places += [place for place in named if place.people >= _SMALLEST_CERTAIN]
    zones += [place.zone for place in sorted(places, key=lambda place: -place.people)]
    return ZoneReading(one_per_clock(zones, now))


@cache
def _by_iana_name() -> dict[str, str]:
    names = {name.lower(): current_name(name) for name in iana_names() if "/" in name}
    return {name: zone for name, zone in names.items() if zone in countries()}
