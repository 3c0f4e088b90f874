"""Writes the names that `tgbot.timezones.local_names` reads. `make texts` runs this."""

import json
from pathlib import Path

from babel import Locale

TIMEZONES = Path(__file__).parents[1] / "tgbot" / "timezones"


def write_local_names(codes):
    tables = {}
    for code in codes:
        locale = Locale.parse(code)
        tables[code] = {
            "cities": {zone: names["city"] for zone, names in locale.time_zones.items() if "city" in names},
            "countries": dict(locale.territories),
            "weekdays": [locale.days["format"]["wide"][day] for day in range(7)],
            "months": [locale.months["format"]["wide"][month] for month in range(1, 13)],
        }
    text = json.dumps(tables, ensure_ascii=False, indent=0, sort_keys=True)
    (TIMEZONES / "local_names.json").write_text(f"{text}\n", "utf-8")
