"""What a group is told about changes to its sets. `who` is HTML."""

from core.rules import Rules
from tgbot.model.rule_sets import RuleSet
from tgbot.wording.language import Language
from tgbot.wording.rules import differences, set_title, summary
from tgbot.wording.text import bold, lines


def changed(_: Language, who: str, rule_set: RuleSet, before: Rules) -> str:
    rules = rule_set.rules
    # After a change of preset, a list of differences would be longer than the rules.
    told = differences(_, before, rules) if before.preset == rules.preset else [summary(_, rules)]
    return lines(_("✏️ {who} changed {name}:", who=who, name=bold(set_title(_, rule_set.name))), *told)


def added(_: Language, who: str, rule_set: RuleSet) -> str:
    return lines(_("✏️ {who} added a rule set:", who=who), summary(_, rule_set.rules, rule_set.name))


def renamed(_: Language, who: str, old: str, new: str) -> str:
    return _(
        "✏️ {who} renamed {old} to {new}.", who=who, old=bold(set_title(_, old)), new=bold(set_title(_, new))
    )


def deleted(_: Language, who: str, rule_set: RuleSet) -> str:
    """With its rules, so that a set deleted by mistake can be made again."""
    return lines(_("🗑 {who} deleted a rule set:", who=who), summary(_, rule_set.rules, rule_set.name))
