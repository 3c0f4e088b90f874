"""How long a slow game may take, for friends around the world who make no plans."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import mean

from core.presets import PRESETS
from core.rules import OPTIONS, Rules
from tgbot.timezones.moments import local_time
from tgbot.views.modelled_days import DAYS, SEATS

_CLOSE = timedelta(hours=3)


def are_close_together(zones: Sequence[str | None], now: float) -> bool:
    """Whether these people are known to share most of their day, so that the estimate is not about them."""
    offsets = [local_time(now, zone).utcoffset() or timedelta() for zone in zones if zone]
    return len(offsets) == len(zones) > 1 and max(offsets) - min(offsets) <= _CLOSE


def estimated_days(rules: Rules, seats: int, brisk: bool) -> float:
    """House rules count as the preset that they are most like, and half a stock as halfway to none."""
    preset = min(PRESETS, key=lambda name: (_distance(rules, PRESETS[name]), name != rules.preset))
    seats = min(max(seats, SEATS[0]), SEATS[-1])
    gap = min(abs(each - seats) for each in SEATS)
    return mean(
        days
        for stock in (("all", "none") if rules.stock == "half" else (rules.stock,))
        for each, days in zip(SEATS, DAYS[preset, stock, brisk], strict=True)
        if abs(each - seats) == gap
    )


def _distance(rules: Rules, preset: Rules) -> tuple[bool, int]:
    """The ending weighs most, since it decides how much of a game is played."""
    options = sum(getattr(rules, option) != getattr(preset, option) for option in OPTIONS)
    powers = sum(mine != other for mine, other in zip(rules.powers, preset.powers, strict=True))
    return rules.ending != preset.ending, options + powers
