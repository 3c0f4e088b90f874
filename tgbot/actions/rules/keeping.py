"""Adding, renaming, deleting and sharing sets, and keeping the open lobbies in step with them."""

from collections.abc import Callable
from itertools import count

from core.rules import Rules
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, Owner, chosen, is_preset, with_rules
from tgbot.model.events import (
    LobbyChanged,
    RuleSetsChanged,
)
from tgbot.model.group import Group
from tgbot.model.rule_sets import MOST_SETS, RuleBook, RuleLink, RuleSet
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_LINK_LENGTH = 20  # 100 bits


def lobbies_of(work: UnitOfWork, owner: Owner) -> list[Table]:
    """The lobbies that can choose from this owner's sets."""
    lobbies = [table for table in work.tables(owner.tables) if table.stage == "lobby"]
    if isinstance(owner, Group):
        return lobbies
    return [table for table in lobbies if table.home.kind == "invitation" and table.host == owner.id]


def plays(table: Table, rule_set: RuleSet) -> bool:
    """A lobby from before sets had names knows its set only by its rules."""
    if table.terms.rule_set:
        return table.terms.rule_set == rule_set.id
    return table.rules == rule_set.rules and not is_preset(table.rules)


def check_room(book: RuleBook) -> None:
    if len(book.sets) >= MOST_SETS:
        raise Refusal("too_many_sets", n=MOST_SETS)


def add_set(work: UnitOfWork, owner: Owner, book: RuleBook, rule_set: RuleSet) -> None:
    check_room(book)
    rule_set.created = work.now
    book.sets.append(rule_set)
    work.add(book)
    work.tell(RuleSetsChanged(lobbies_of(work, owner)))


def new_set_id(work: UnitOfWork, book: RuleBook) -> str:
    return next(set_id for _ in count() if not book.find(set_id := work.token(4)))


def put_in_lobby(work: UnitOfWork, table: Table, choice: ChosenRules) -> None:
    table.terms, table.active = with_rules(table.terms, choice), work.now
    work.tell(LobbyChanged(table, "settings"))


def update_lobbies(
    work: UnitOfWork,
    owner: Owner,
    rule_set: RuleSet,
    usual: Rules | None,
    may_change: Callable[[Table], bool],
) -> None:
    """After a change to a set. A lobby with no set follows too, if it has the `usual` rules.

    A lobby that is not the editor's to change keeps the rules that it shows, and so loses the set's name.
    Its rematch still uses the set.
    """
    for table in lobbies_of(work, owner):
        follows = table.terms.rule_set == rule_set.id if table.terms.rule_set else table.rules == usual
        if follows and may_change(table):
            put_in_lobby(work, table, chosen(rule_set))
        elif follows and table.terms.rule_set:
            put_in_lobby(work, table, ChosenRules(table.rules, table.terms.rule_set))


def rename_set(work: UnitOfWork, owner: Owner, book: RuleBook, rule_set: RuleSet, name: str) -> None:
    rule_set.name = name
    work.add(book)
    for table in lobbies_of(work, owner):
        if table.terms.rule_set == rule_set.id:
            put_in_lobby(work, table, chosen(rule_set))
    work.tell(RuleSetsChanged(lobbies_of(work, owner)))


def delete_set(work: UnitOfWork, owner: Owner, book: RuleBook, rule_set: RuleSet) -> None:
    """Its lobbies keep their rules."""
    book.sets.remove(rule_set)
    work.add(book)
    for link in work.get_many(RuleLink, [rule_set.link] if rule_set.link else []):
        work.delete(link)
    for table in lobbies_of(work, owner):
        if table.terms.rule_set == rule_set.id:
            put_in_lobby(work, table, ChosenRules(table.rules))
    work.tell(RuleSetsChanged(lobbies_of(work, owner)))


def share_set(work: UnitOfWork, book: RuleBook, rule_set: RuleSet) -> None:
    if not rule_set.link:
        rule_set.link = work.token(_LINK_LENGTH)
        work.add(RuleLink(rule_set.link, book.id, rule_set.id))
        work.add(book)


def linked_set(work: UnitOfWork, secret: str) -> RuleSet:
    link = work.get(RuleLink, secret) if len(secret) == _LINK_LENGTH else None
    book = work.get(RuleBook, link.owner) if link else None
    if link and book and (found := book.find(link.set_id)):
        return found
    raise Refusal("rules_link_gone")
