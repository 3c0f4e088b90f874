"""What the editor's buttons do to one set. A setting is `name=value`, as a button carries it."""

from core.cards import Rank, parse_rank
from core.presets import JOKER_POWERS, PRESETS
from core.rules import OPTIONS, POWERS, Rules
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import is_preset
from tgbot.model.rule_sets import RuleSet

EIGHT = parse_rank("8")


class WouldReplace(Exception):
    """A preset would take the place of somebody's own rules, so it has to be confirmed."""

    def __init__(self, preset: str) -> None:
        self.preset = preset


def apply_setting(rule_set: RuleSet, setting: str, rank: Rank | None = None) -> None:
    """`rank` is the one whose powers are on show. Raises `PowersClash` and `WouldReplace`."""
    name, _equals, value = setting.partition("=")
    rules = rule_set.rules
    if name == "preset":
        _start_from(rule_set, *value.partition(".")[::2])
    elif name == "undo":
        if not (rule_set.can_undo and rule_set.replaced and is_as_shown(rule_set, value)):
            raise Refusal("not_the_last_change")
        rule_set.rules = rule_set.replaced
    elif name == "eights":
        _make_eights_jokers(rule_set, value == "True")
    elif name in POWERS and rank is not None:
        others = [power for power in rules.powers[rank] if power != name]
        rule_set.rules = rules.with_powers(rank, *others, *([name] if value == "True" else []))
        rule_set.own_eights = None if rank == EIGHT else rule_set.own_eights
    else:
        rule_set.rules = _with_choice(rules, name, value)
    if rule_set.rules != rules:
        rule_set.replaced, rule_set.edits = None if name == "undo" else rules, rule_set.edits + 1


def is_as_shown(rule_set: RuleSet, edits: str) -> bool:
    """By the count on a button. Those from before edits were counted have none."""
    return (edits or "0") == str(rule_set.edits)


def _start_from(rule_set: RuleSet, preset: str, confirmed_at: str) -> None:
    if preset not in PRESETS:
        raise Refusal("dead_button")
    if confirmed_at and not is_as_shown(rule_set, confirmed_at):
        raise Refusal("set_changed_since")
    if rule_set.name and not (confirmed_at or is_preset(rule_set.rules)):
        raise WouldReplace(preset)
    rule_set.rules, rule_set.own_eights = PRESETS[preset], None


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
