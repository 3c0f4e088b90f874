"""Rules, clocks and levels, as people type them after a command and as buttons carry them."""

from collections.abc import Mapping
from typing import TypeVar

from core.computer.levels import LEVELS, Level
from tgbot.actions.lobby.joining import Wishes
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.typed import WISHES, rules_names, split_rules_name
from tgbot.model.limits import LIVE_CLOCK, LONGEST_CLOCK, SHORTEST_CLOCK, SLOW_CLOCK
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.moments import split_start
from tgbot.timezones.spelling import folded
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import LANGUAGES, language

T = TypeVar("T")

_LONGEST_NAME = 4  # words


def readings_of(request: Request, text: str) -> list[Wishes]:
    """All that the words after /new may mean, and at least one. With a set time, the usual pace is live."""
    zone = request.player.profile.zone if request.user else None
    rules, rest = split_rules_name(request, text)
    starts, others = split_start(rest, request.work.now, zone)
    try:
        plain = read_wishes(request, text)
        readings = [plain._replace(clocks=(clock,)) for clock in plain.clocks] or [plain]
    except Refusal:
        if not starts:
            raise
        readings = []
    if starts and not (zone or readings):
        raise Refusal("start_needs_a_zone")
    if starts and zone:
        timed = read_wishes(request, others)._replace(rules=rules)
        if len(clocks := timed.clocks or read_clocks(request, "live")) > 1:
            raise Refusal("bad_clock")
        readings[:0] = [timed._replace(clocks=clocks, start=start) for start in starts]
    return readings


def read_wishes(request: Request, text: str) -> Wishes:
    rules, rest = split_rules_name(request, text)
    named, rest = _split_names(rest, WISHES)
    paces = [name for name in named if name in ("none", "slow", "live")]
    if len(paces) + bool(rest) > 1 or (rest and not read_lengths(rest) and not rest[0].isdigit()):
        raise Refusal("new_usage", presets=rules_names(request))
    clocks = read_clocks(request, paces[0] if paces else rest) if paces or rest else ()
    return Wishes(rules, clocks, "brisk" in named, "short" in named)


def read_clocks(request: Request, text: str) -> tuple[int | None, ...]:
    """Every clock that the text may mean, and at least one."""
    group = None if request.origin.in_private else request.group
    named = {
        "none": None,
        "slow": group.slow_clock if group else SLOW_CLOCK,
        "live": group.live_clock if group else LIVE_CLOCK,
    }
    if text in named:
        return (named[text],)
    if clocks := tuple(each for each in read_lengths(text) if SHORTEST_CLOCK <= each <= LONGEST_CLOCK):
        return clocks
    raise Refusal("bad_clock")


def split_levels(text: str) -> tuple[list[Level], str]:
    """The levels that are named, and the other words."""
    return _split_names(text, {level: LEVEL_NAMES[level] for level in LEVELS})


def key_of_rules(chosen: ChosenRules) -> str:
    return chosen.set_id or chosen.rules.preset


def _split_names(text: str, shown: Mapping[T, str]) -> tuple[list[T], str]:
    """Each thing is known by its key and by its name in every language. Signs such as 🤖 are passed over."""
    known = {folded(language(code)(name)): key for key, name in shown.items() for code in LANGUAGES}
    known |= {str(key): key for key in shown}
    words = [word for word in text.split() if folded(word)]
    found, others = [], []
    while words:
        lengths = range(_LONGEST_NAME, 0, -1)
        length = next((each for each in lengths if folded("".join(words[:each])) in known), 0)
        if length:
            found.append(known[folded("".join(words[:length]))])
        else:
            others.append(words[0])
        words = words[length or 1 :]
    return found, " ".join(others)
