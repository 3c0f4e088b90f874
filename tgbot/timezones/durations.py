"""Lengths of time as people type them."""

import re

from tgbot.model.limits import DAY, HOUR, MINUTE

_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec secs second seconds δ δευτ δευτερόλεπτα",
        MINUTE: "m min mins minute minutes λ λεπτό λεπτά",
        HOUR: "h hr hrs hour hours ω ώρα ώρες",
        DAY: "d day days μ η μέρα μέρες ημέρα ημέρες",
        7 * DAY: "w week weeks εβδομάδα εβδομάδες",
    }.items()
    for word in words.split()
}
_PART = r"([0-9]{1,7}(?:[.,][0-9]{1,2})?)\s*([^\W\d]+)\s*"


def read_duration(text: str) -> int | None:
    """`3d`, `90 min`, `1h30m` or `1.5 hours` in seconds, or None."""
    text = text.strip().lower()
    parts = re.findall(_PART, text)
    if not re.fullmatch(f"(?:{_PART})+", text) or any(unit not in _UNITS for _, unit in parts):
        return None
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in parts))
