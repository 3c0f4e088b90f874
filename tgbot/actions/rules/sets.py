"""Choosing rules for a table. Nothing here changes a set: only the editor does."""

from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from core.presets import DEFAULT_PRESET, PRESETS
from core.rules import Rules
from tgbot.actions.actor import Actor
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.rule_sets import DEFAULT_NAME, Naming, RuleBook, RuleLink, RuleSet
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork

Owner: TypeAlias = Group | Player

INHERITED = "first"  # the id of the set made from the one unnamed slot that groups used to have


class ChosenRules(NamedTuple):
    """A named set as it is now, or rules with no name, such as a preset."""

    rules: Rules
    set_id: str = ""
    name: str = ""


def chosen(rule_set: RuleSet) -> ChosenRules:
    return ChosenRules(rule_set.rules, rule_set.id, rule_set.name)


def is_preset(rules: Rules) -> bool:
    return rules == PRESETS[rules.preset]


def book_of(work: UnitOfWork, owner: Owner) -> RuleBook:
    """An owner's first book is stored only when it is given to `work.add`."""
    if not isinstance(owner, Group):
        return work.get(RuleBook, owner.id) or RuleBook(owner.id)
    book_id = owner.former_id or owner.id
    inherited = [] if is_preset(owner.rules) else [RuleSet(INHERITED, DEFAULT_NAME, owner.rules)]
    return work.get(RuleBook, book_id) or RuleBook(book_id, inherited)


def sets_of(work: UnitOfWork, owner: Owner) -> list[ChosenRules]:
    return [chosen(each) for each in book_of(work, owner).sets]


def find_set(work: UnitOfWork, owner: Owner, set_id: str) -> ChosenRules | None:
    found = book_of(work, owner).find(set_id)
    return chosen(found) if found else None


def default_rules(work: UnitOfWork, owner: Owner) -> ChosenRules:
    """The set changed or dealt last. With no sets, the preset that the group dealt last."""
    book = book_of(work, owner)
    if book.sets:
        return chosen(book.find(book.default) or book.sets[0])
    return ChosenRules(PRESETS[owner.rules.preset if isinstance(owner, Group) else DEFAULT_PRESET])


def rematch_rules(work: UnitOfWork, owner: Owner, old: Table) -> ChosenRules:
    book = book_of(work, owner)
    if found := book.find(old.terms.rule_set or ("" if is_preset(old.rules) else INHERITED)):
        return chosen(found)
    return ChosenRules(old.rules)


def with_rules(terms: Terms, choice: ChosenRules) -> Terms:
    return replace(terms, rules=choice.rules, rule_set=choice.set_id, rules_name=choice.name)


def rules_by_key(work: UnitOfWork, actor: Actor, key: str) -> ChosenRules:
    """A preset by its name or a set by its id: the group's or, in private, one that the actor can use."""
    if key in PRESETS:
        return ChosenRules(PRESETS[key])
    owner = actor.group(work) or actor.player(work)
    owners: list[Owner] = [owner] if isinstance(owner, Group) else [owner, *work.groups(owner.groups)]
    rules = next(filter(None, (find_set(work, owner, key) for owner in owners)), None)
    if rules is None:
        raise Refusal("set_gone" if key.isalnum() else "dead_button")
    return rules


def note_deal(work: UnitOfWork, owner: Owner, table: Table) -> None:
    """What was dealt is what the next table starts with, except that a preset never hides the sets."""
    book = book_of(work, owner)
    if book.find(table.terms.rule_set):
        book.default = table.terms.rule_set
    elif isinstance(owner, Group) and not book.sets and is_preset(table.rules):
        owner.rules = table.rules


def forget_rule_sets(work: UnitOfWork, player: Player) -> None:
    for book in work.get_many(RuleBook, [player.id]):
        for link in work.get_many(RuleLink, [each.link for each in book.sets if each.link]):
            work.delete(link)
        work.delete(book)
    for naming in work.get_many(Naming, [player.id]):
        work.delete(naming)
