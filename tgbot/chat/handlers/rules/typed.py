"""The names of presets and sets, as people type them."""

import unicodedata
from collections.abc import Iterator
from itertools import count

from core.presets import PRESETS
from tgbot.actions.rules.sets import INHERITED, ChosenRules, sets_of
from tgbot.chat.handlers.request import Request
from tgbot.model.rule_sets import DEFAULT_NAME, RuleBook
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.rules import PRESET_NAMES, set_name

_MOST_WORDS = 24
_MOST_GROUPS = 20


def folded(text: str) -> str:
    """Equal for names that differ only in case, accents, spacing or signs."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def spellings(name: str) -> set[str]:
    return {folded(set_name(language(code), name)) for code in LANGUAGES}


def presets_by_spelling() -> dict[str, str]:
    return {folded(language(code)(shown)): name for name, shown in PRESET_NAMES.items() for code in LANGUAGES}


def free_name(book: RuleBook, wanted: str) -> str:
    """This name, or if a set has it, this name and a number."""
    taken = {spelling for each in book.sets for spelling in spellings(each.name)}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if taken.isdisjoint(spellings(name)))


def split_rules_name(request: Request, text: str) -> tuple[ChosenRules | None, str]:
    """The rules that the longest run of these words names, and the other words."""
    words = text.split()
    known, last = _known(request) if words else {}, min(len(words), _MOST_WORDS)
    for length in range(last, 0, -1):
        for first in range(last - length + 1):
            if found := known.get(folded("".join(words[first : first + length]))):
                return found, " ".join(words[:first] + words[first + length :])
    return None, " ".join(words)


def rules_names(request: Request) -> str:
    """What may be typed here, as plain text."""
    _ = request.language
    names = [*(set_name(_, each.name) for each in _sets_here(request)), *map(_, PRESET_NAMES.values())]
    return ", ".join(list(dict.fromkeys(names))[-20:])


def _known(request: Request) -> dict[str, ChosenRules]:
    presets = presets_by_spelling()
    known = {spelling: ChosenRules(PRESETS[name]) for spelling, name in presets.items()}
    for each in reversed(list(_sets_here(request))):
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
