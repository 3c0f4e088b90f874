"""Rules in a few words: their name, their special cards, and how they differ from other rules."""

import re
from functools import lru_cache
from html import escape

from core.cards import JOKER, RANKS, Rank, show_rank
from core.powers import POWER_DESCRIPTIONS
from core.presets import PRESETS
from core.rules import OPTION_DESCRIPTIONS, OPTIONS, Power, Rules
from tgbot.model.rule_sets import DEFAULT_NAME
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, lines

PRESET_NAMES = {
    "sevens": N_("Sevens"),
    "fives": N_("Fives"),
    "classic": N_("Classic"),
    "pub": N_("Pub"),
    "chance": N_("Chance"),
}


def meaning(_: Language, option: str, value: object) -> str:
    """One line for one choice of one option."""
    return _(OPTION_DESCRIPTIONS[option].choice(value).meaning, n=value)


def power_labels(_: Language, *powers: Power) -> str:
    return ", ".join(_(POWER_DESCRIPTIONS[power].label) for power in powers) or _("no powers")


def power_meanings(_: Language, *powers: Power) -> str:
    return " · ".join(_(POWER_DESCRIPTIONS[power].meaning) for power in powers) or _("no powers")


def rank_meaning(_: Language, rules: Rules, rank: Rank) -> str:
    """What its powers do under these rules, which may keep even a wild card off some ranks."""
    told = [_(POWER_DESCRIPTIONS[power].meaning) for power in rules.powers[rank]]
    tops = (top for top in special_ranks(rules) if "invisible" not in rules.powers[top])
    if "wild" in rules.powers[rank] and (barred := [top for top in tops if not rules.fits(rank, top)]):
        told[0] = _("goes on anything but {ranks}", ranks=", ".join(map(show_rank, barred)))
    return " · ".join(told) or _("no powers")


def special_ranks(rules: Rules) -> list[Rank]:
    return [rank for rank in RANKS if rules.powers[rank] and (rank != JOKER or rules.jokers)]


@lru_cache(maxsize=256)
def specials(_: Language, rules: Rules) -> str:
    """`2 resets · 7 go lower · 10 burns`"""
    parts = []
    for rank in special_ranks(rules):
        powers = [power for power in rules.powers[rank] if power != "wild"] or rules.powers[rank]
        parts.append(f"{bold(show_rank(rank))} {power_labels(_, *powers)}")
    return " · ".join(parts) or _("No special cards")


def preset_label(_: Language, name: str) -> str:
    """Short enough for a button."""
    ranks = " ".join(map(show_rank, special_ranks(PRESETS[name])))
    return f"{_(PRESET_NAMES[name])} · {ranks}"


def presets_overview(_: Language) -> str:
    return lines(*(f"{bold(_(PRESET_NAMES[name]))}: {_flavour(_, rules)}" for name, rules in PRESETS.items()))


def _flavour(_: Language, rules: Rules) -> str:
    draws = {"never": [], "when_stuck": [_("draw when stuck")], "any_time": [_("draw at any time")]}
    ending = _("first out wins") if rules.ending == "first_out" else _("last one loses")
    return " · ".join([specials(_, rules), *draws[rules.draw], ending])


def set_name(_: Language, name: str) -> str:
    """Plain text. A set that nobody has named is called the same in every language."""
    unnamed = re.fullmatch(rf"{DEFAULT_NAME}( \d+)?", name)
    return _("House rules") + (unnamed[1] or "") if unnamed else name


def set_title(_: Language, name: str) -> str:
    return escape(set_name(_, name), quote=False)


def rules_name(_: Language, rules: Rules, name: str = "") -> str:
    preset = _(PRESET_NAMES[rules.preset])
    based_on = preset if rules == PRESETS[rules.preset] else _("{preset}, with changes", preset=preset)
    return f"{set_title(_, name)} ({based_on})" if name else based_on


def differences(_: Language, before: Rules, after: Rules) -> list[str]:
    """A line for each rank and option that differs."""
    ranks = [
        _(
            "{rank}: {powers} (instead of: {earlier})",
            rank=bold(show_rank(rank)),
            powers=power_labels(_, *after.powers[rank]),
            earlier=power_labels(_, *before.powers[rank]),
        )
        if before.powers[rank]
        else f"{bold(show_rank(rank))}: {power_labels(_, *after.powers[rank])}"
        for rank in RANKS
        if before.powers[rank] != after.powers[rank]
    ]
    changed = [name for name in OPTIONS if getattr(before, name) != getattr(after, name)]
    options = [meaning(_, name, getattr(after, name)) for name in changed]
    if "deal" in changed and after.hand is None and "hand" not in changed:
        options.insert(changed.index("deal") + 1, meaning(_, "hand", after.hand_size))
    return [f"• {line}" for line in ranks + options]


def summary(_: Language, rules: Rules, name: str = "") -> str:
    """The special cards, the ending, and whatever differs from the preset."""
    preset = PRESETS[rules.preset]
    return lines(
        f"🃏 {bold(rules_name(_, rules, name))}: {specials(_, rules)}",
        meaning(_, "ending", rules.ending) if rules.ending == preset.ending else "",
        *differences(_, preset, rules),
    )
