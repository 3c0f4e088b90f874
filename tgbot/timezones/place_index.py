"""The world's towns, from GeoNames (geonames.org, CC BY 4.0). `tools/place_index.py` writes the files.

They are sorted text, searched on disk, so a lookup keeps nothing in memory.
"""

from collections.abc import Iterator
from functools import cache
from math import cos, floor, hypot, radians
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("geonames")
CELLS_PER_DEGREE = 10
_KM_PER_DEGREE = 111


class Place(NamedTuple):
    zone: str
    country: str
    region: str  # GeoNames's code, in the countries where people name their state or province
    people: int


def towns_named(key: str) -> list[Place]:
    return [town for line in _lines_starting("names.txt", f"{key} ") for town in _towns(line)]


def towns_starting(prefix: str) -> Iterator[tuple[str, list[Place]]]:
    """Each name that starts so, with its towns."""
    return ((line.partition(" ")[0], _towns(line)) for line in _lines_starting("names.txt", prefix))


@cache
def areas() -> list[Place]:
    """Each zone's part of each country or region, with the people in its towns."""
    rows = (line.split(" ") for line in (FOLDER / "areas.txt").read_text("utf-8").splitlines())
    return [Place(zone, country, region, int(people)) for zone, country, region, people in rows]


def zones_around(latitude: float, longitude: float, degrees: int) -> dict[str, float]:
    """The zones of the towns within some degrees, each with the kilometres to its nearest town."""
    nearest: dict[str, float] = {}
    squeeze = cos(radians(latitude))
    for north in range(floor(latitude) - degrees, floor(latitude) + degrees + 1):
        for east in range(floor(longitude) - degrees, floor(longitude) + degrees + 1):
            for line in _lines_starting("map.txt", f"{square_key(north, east)} "):
                _, area, cells = line.split(" ")
                zone = areas()[int(area)].zone
                for row, column in zip(cells[::2], cells[1::2], strict=True):
                    up = north + (int(row) + 0.5) / CELLS_PER_DEGREE - latitude
                    across = east + (int(column) + 0.5) / CELLS_PER_DEGREE - longitude
                    distance = _KM_PER_DEGREE * hypot(up, across * squeeze)
                    nearest[zone] = min(distance, nearest.get(zone, distance))
    return nearest


def square_key(north: int, east: int) -> str:
    """A square of one degree, by its south-west corner."""
    return f"{north + 90:03}{(east + 180) % 360:03}"


def _towns(line: str) -> list[Place]:
    """A line is a name, then `area:thousands of people` for each town."""
    pairs = (town.split(":") for town in line.split(" ")[1:])
    return [areas()[int(area)]._replace(people=int(thousands) * 1000) for area, thousands in pairs]


def _lines_starting(name: str, prefix: str) -> Iterator[str]:
    wanted = prefix.encode()
    with (FOLDER / name).open("rb") as file:

        def line_after(offset: int) -> bytes:
            file.seek(offset)
            if offset:
                file.readline()
            return file.readline()

        low, high = 0, file.seek(0, 2)
        while low < high:
            middle = (low + high) // 2
            line = line_after(middle)
            low, high = (middle + 1, high) if line and line < wanted else (low, middle)
        line = line_after(low)
        while line.startswith(wanted):
            yield line.decode().rstrip()
            line = file.readline()
