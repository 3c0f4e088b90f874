"""The names of presets and sets, as people type them."""

from collections.abc import Container, Iterator
from functools import lru_cache

from core.presets import PRESETS
from tgbot.actions.rules.sets import INHERITED, ChosenRules, sets_of
from tgbot.chat.handlers.request import Request
from tgbot.model.rule_sets import DEFAULT_NAME
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.moments import read_start
from tgbot.timezones.spelling import folded
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import LANGUAGES, N_, language
from tgbot.wording.rules import PRESET_NAMES, set_name

_MOST_WORDS = 24
_MOST_GROUPS = 20
# What /new takes besides rules and times, by its key or its name.
WISHES = {
    "none": N_("No clock"),
    "slow": N_("Play over days"),
    "live": N_("Play now"),
    "brisk": N_("Brisk"),
    "short": N_("Short game"),
}


def spellings(name: str) -> set[str]:
    return {folded(set_name(language(code), name)) for code in LANGUAGES}


def presets_by_spelling() -> dict[str, str]:
    return {folded(language(code)(shown)): name for name, shown in PRESET_NAMES.items() for code in LANGUAGES}


@lru_cache(maxsize=1024)
def is_reserved(name: str) -> bool:
    """Whether /new or /solo would understand it with no set of that name: "Short", "fives 4h", "tonight"."""
    taken, rest = _command_words(), name
    while (shorter := _without_a_run(rest, taken)[1]) != rest:
        rest = shorter
    is_a_unit = rest.isalpha() and read_lengths(f"2 {rest}")
    return not folded(rest) or bool(is_a_unit or read_lengths(rest) or read_start(rest, 0, None))


def stored_name(typed: str) -> str:
    """The name that a set has until it gets another is kept in English, whatever it was typed in."""
    words = typed.split()
    number = [words.pop()] if words and words[-1].isdecimal() else []
    return " ".join([DEFAULT_NAME, *number]) if folded("".join(words)) in spellings(DEFAULT_NAME) else typed


def split_rules_name(request: Request, text: str) -> tuple[ChosenRules | None, str]:
    """The rules that the longest run of these words names, and the other words."""
    known = _known(request) if text.strip() else {}
    spelling, rest = _without_a_run(text, known)
    return known.get(spelling), rest


def rules_names(request: Request) -> str:
    """What may be typed here, as plain text."""
    _ = request.language
    names = [*(set_name(_, each.name) for each in _sets_here(request)), *map(_, PRESET_NAMES.values())]
    return ", ".join(list(dict.fromkeys(names))[-20:])


def _without_a_run(text: str, known: Container[str]) -> tuple[str, str]:
    """The longest run of these words that is known, folded, and the other words."""
    words = text.split()
    last = min(len(words), _MOST_WORDS)
    for length in range(last, 0, -1):
        for first in range(last - length + 1):
            if (run := folded("".join(words[first : first + length]))) in known:
                return run, " ".join(words[:first] + words[first + length :])
    return "", " ".join(words)


def _command_words() -> set[str]:
    shown = [*PRESET_NAMES.values(), *LEVEL_NAMES.values(), *WISHES.values()]
    return {*LEVEL_NAMES, *WISHES, *(folded(language(code)(each)) for each in shown for code in LANGUAGES)}


def _known(request: Request) -> dict[str, ChosenRules]:
    presets = presets_by_spelling()
    known = {spelling: ChosenRules(PRESETS[name]) for spelling, name in presets.items()}
    for each in reversed(list(_sets_here(request))):
        if not is_reserved(each.name):  # such names were once allowed
            known |= dict.fromkeys(spellings(each.name), each)
        if each.set_id == INHERITED and each.name == DEFAULT_NAME and not request.origin.in_private:
            # Before sets had names, a group asked for its house rules by the name of their preset.
            known |= {spelling: each for spelling, name in presets.items() if name == each.rules.preset}
    return known


def _sets_here(request: Request) -> Iterator[ChosenRules]:
    """In private, the sender's own and then their groups'."""
    work = request.work
    if not request.origin.in_private:
        yield from sets_of(work, request.group)
        return
    yield from sets_of(work, request.player)
    for group in work.groups(request.player.groups[-_MOST_GROUPS:]):
        yield from sets_of(work, group)
