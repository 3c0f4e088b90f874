"""What each of the bot's languages calls cities, countries, weekdays and months.

The names are the Unicode CLDR's. `make texts` copies them from Babel, because a `Locale` would keep
all of each language in memory for good.
"""

import json
from importlib.resources import files
from typing import NamedTuple


class LocalNames(NamedTuple):
    cities: dict[str, str]  # by zone
    countries: dict[str, str]
    weekdays: list[str]  # from Monday
    months: list[str]


def local_names() -> dict[str, LocalNames]:
    """By language."""
    tables = json.loads(files("tgbot.timezones").joinpath("local_names.json").read_bytes())
    return {code: LocalNames(**names) for code, names in tables.items()}
