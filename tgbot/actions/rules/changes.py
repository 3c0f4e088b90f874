"""What the editor's buttons do to one set. A setting is `name=value`, as a button carries it."""

from core.cards import Rank, parse_rank
from core.presets import JOKER_POWERS, PRESETS
from core.rules import OPTIONS, POWERS, Rules
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import is_preset
from tgbot.model.rule_sets import RuleSet

EIGHT = parse_rank("8")


def apply_setting(rule_set: RuleSet, setting: str, rank: Rank | None = None) -> None:
    """`rank` is the one whose powers are on show. Raises `PowersClash`."""
    name, _equals, value = setting.partition("=")
    rules = rule_set.rules
    if name == "preset" and value in PRESETS:
        rule_set.replaced = rule_set.replaced if is_preset(rules) else rules
        rule_set.rules, rule_set.own_eights = PRESETS[value], None
    elif name == "undo":
        rule_set.rules, rule_set.replaced = rule_set.replaced or rules, None
    elif name == "eights":
        _make_eights_jokers(rule_set, value == "True")
    elif name in POWERS and rank is not None:
        others = [power for power in rules.powers[rank] if power != name]
        rule_set.rules = rules.with_powers(rank, *others, *([name] if value == "True" else []))
        rule_set.own_eights = None if rank == EIGHT else rule_set.own_eights
    else:
        rule_set.rules = _with_choice(rules, name, value)


def _make_eights_jokers(rule_set: RuleSet, wanted: bool) -> None:
    rules, own = rule_set.rules, rule_set.own_eights
    if wanted == (rules.powers[EIGHT] == JOKER_POWERS):
        return
    if wanted:
        rule_set.rules, rule_set.own_eights = rules.with_powers(EIGHT, *JOKER_POWERS), rules.powers[EIGHT]
    else:
        rule_set.rules = rules.with_powers(
            EIGHT, *(PRESETS[rules.preset].powers[EIGHT] if own is None else own)
        )


def _with_choice(rules: Rules, name: str, value: str) -> Rules:
    for choice in OPTIONS.get(name, ()):
        if str(choice) == value:
            return rules.with_option(name, choice)
    raise Refusal("dead_button")
