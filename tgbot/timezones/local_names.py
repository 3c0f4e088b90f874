"""What each of the bot's languages calls cities, countries, weekdays and months."""

import pickle
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from babel import localedata


class LocalNames(NamedTuple):
    cities: dict[str, str]  # by zone
    countries: dict[str, str]
    weekdays: dict[int, str]
    months: dict[int, str]


def local_names() -> Iterator[LocalNames]:
    """Read from Babel's files, because a `Locale` would keep all of each language in memory for good."""
    catalogues = (file.name for file in files("tgbot").joinpath("locales").iterdir())
    for code in ["en", *sorted(re.split("[_.]", name)[0] for name in catalogues if name.endswith(".po"))]:
        data = pickle.loads(Path(localedata.resolve_locale_filename(code)).read_bytes())
        yield LocalNames(
            {zone: names["city"] for zone, names in data["time_zones"].items() if "city" in names},
            data["territories"],
            data["days"]["format"]["wide"],
            data["months"]["format"]["wide"],
        )
