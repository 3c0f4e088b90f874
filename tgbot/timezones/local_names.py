"""What each of the bot's languages calls cities, countries, weekdays and months, by the Unicode CLDR."""

from importlib.resources import files
from typing import NamedTuple

from babel import Locale


class LocalNames(NamedTuple):
    cities: dict[str, str]  # by zone
    countries: dict[str, str]
    weekdays: list[str]  # from Monday
    months: list[str]


def local_names() -> dict[str, LocalNames]:
    """By language."""
    catalogues = (file.name for file in files("tgbot").joinpath("locales").iterdir())
    codes = ["en", *(name.removesuffix(".po") for name in catalogues if name.endswith(".po"))]
    return {code: _names_in(Locale.parse(code)) for code in sorted(codes)}


def _names_in(locale: Locale) -> LocalNames:
    return LocalNames(
        cities={zone: names["city"] for zone, names in sorted(locale.time_zones.items()) if "city" in names},
        countries=dict(sorted(locale.territories.items())),
        weekdays=[locale.days["format"]["wide"][day] for day in range(7)],
        months=[locale.months["format"]["wide"][month] for month in range(1, 13)],
    )
