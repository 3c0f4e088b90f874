"""What somebody does with a set that they have open. A group is told of it, once for a run of changes."""

from collections.abc import Callable
from itertools import count
from typing import Literal, TypeAlias

from msgspec.structs import replace

from core.cards import Rank
from tgbot.actions.actor import Actor
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.actions.rules.changes import apply_setting, is_as_shown
from tgbot.actions.rules.opening import OpenedSet, editable, topic_of
from tgbot.actions.rules.sets import Owner, book_of, chosen, default_rules
from tgbot.actions.timers import when_due
from tgbot.model.group import Group
from tgbot.model.limits import MINUTE
from tgbot.model.rule_sets import DEFAULT_NAME, NAME_LIMIT, Naming, PendingEdit, RuleBook, RuleSet, SetNews
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.names import plain_name
from tgbot.timezones.spelling import folded

IsReserved: TypeAlias = Callable[[str], bool]  # whether a name means something else where people type it

_PAUSE = MINUTE  # that ends a run of changes
_ANSWER_WITHIN = 10 * MINUTE


def change(opened: OpenedSet, setting: str, rank: Rank | None = None) -> None:
    """As `apply_setting`. The set becomes the default, and the lobbies that play it follow."""
    work, owner, book, rule_set = opened.work, opened.owner, opened.book, opened.rule_set
    before, user = rule_set.rules, opened.actor.player(work).id
    usual = before if before == default_rules(work, owner).rules else None
    if book.pending and (book.pending.user, book.pending.set_id) != (user, rule_set.id):
        finish(work, book)
    apply_setting(rule_set, setting, rank)
    if rule_set.rules == before:
        return
    if isinstance(owner, Group):
        first = book.pending.before if book.pending else before
        book.pending = PendingEdit(
            user, rule_set.id, first, work.now + _PAUSE, topic_of(work, opened.actor, owner)
        )
    if opened.is_draft:
        _save_draft(opened, DEFAULT_NAME)
    book.default, rule_set.changed = rule_set.id, work.now
    work.add(book)
    keeping.update_lobbies(work, owner, rule_set, usual, opened.may_change)
    if opened.lobby:
        keeping.put_in_lobby(work, opened.lobby, chosen(rule_set))


@when_due(RuleBook)
def finish(work: UnitOfWork, book: RuleBook) -> None:
    """The run of changes is over."""
    edit, book.pending = book.pending, None
    rule_set = book.find(edit.set_id) if edit else None
    if edit and rule_set and rule_set.rules != edit.before and (group := work.group(book.id)):
        work.tell(
            SetNews(group, edit.thread, edit.user, "changed", rule_set, replace(rule_set, rules=edit.before))
        )


def delete(opened: OpenedSet, edits: str) -> None:
    """`edits` is the set's count when it was asked about."""
    if opened.is_draft:
        raise Refusal("set_gone")
    if not opened.may_delete:
        raise Refusal("no_right_to_delete")
    if not is_as_shown(opened.rule_set, edits):
        raise Refusal("set_changed_since")
    finish(opened.work, opened.book)
    keeping.delete_set(opened.work, opened.owner, opened.book, opened.rule_set)
    _tell(opened.work, opened.actor, opened.owner, "deleted", opened.rule_set)


def use_in_lobby(opened: OpenedSet, table_id: str) -> None:
    lobby = next(
        (each for each in keeping.lobbies_of(opened.work, opened.owner) if each.id == table_id), None
    )
    if lobby is None or opened.is_draft:
        raise Refusal("lobby_closed_since")
    if not opened.may_change(lobby):
        raise Refusal("host_or_admin_only")
    keeping.put_in_lobby(opened.work, lobby, chosen(opened.rule_set))


def share(opened: OpenedSet) -> None:
    keeping.share_set(opened.work, opened.book, opened.rule_set)


def copy(work: UnitOfWork, actor: Actor, secret: str, chat: int, is_reserved: IsReserved) -> RuleSet:
    """Of the set that a link leads to, for this group or person."""
    shared, owner = keeping.linked_set(work, secret), editable(work, actor, chat)
    book, name = book_of(work, owner), DEFAULT_NAME if is_reserved(shared.name) else shared.name
    if any(each.rules == shared.rules and each.name.startswith(name) for each in book.sets):
        raise Refusal("set_there_already")
    copied = RuleSet(keeping.new_set_id(work, book), _free_name(book, name), shared.rules)
    keeping.add_set(work, owner, book, copied)
    _tell(work, actor, owner, "added", copied)
    return copied


def start_naming(opened: OpenedSet) -> None:
    work = opened.work
    if opened.is_draft:
        keeping.check_room(opened.book)
    work.add(Naming(opened.actor.player(work).id, opened.owner.id, opened.set_id, work.now + _ANSWER_WITHIN))


def stop_naming(work: UnitOfWork, actor: Actor) -> None:
    for naming in work.get_many(Naming, [actor.player(work).id]):
        work.delete(naming)


def being_named(work: UnitOfWork, actor: Actor) -> OpenedSet | None:
    naming = work.get(Naming, actor.player(work).id)
    return OpenedSet(work, actor, naming.owner, naming.set_id) if naming and work.now < naming.until else None


def give_name(opened: OpenedSet, text: str, is_reserved: IsReserved) -> None:
    work, rule_set, name = opened.work, opened.rule_set, plain_name(text, NAME_LIMIT)
    if name != plain_name(text, 2 * NAME_LIMIT) or not any(map(str.isalpha, name)):
        raise Refusal("name_unusable", n=NAME_LIMIT)
    if is_reserved(name):
        raise Refusal("name_reserved")
    if any(folded(name) == folded(each.name) for each in opened.book.sets if each is not rule_set):
        raise Refusal("name_taken")
    stop_naming(work, opened.actor)
    finish(work, opened.book)
    if opened.is_draft:
        _save_draft(opened, name)
        _tell(work, opened.actor, opened.owner, "added", rule_set)
    elif name != rule_set.name:
        before = replace(rule_set)
        keeping.rename_set(work, opened.owner, opened.book, rule_set, name)
        _tell(work, opened.actor, opened.owner, "renamed", rule_set, before)


def _save_draft(opened: OpenedSet, name: str) -> None:
    opened.rule_set.name, opened.set_id = _free_name(opened.book, name), opened.rule_set.id
    keeping.add_set(opened.work, opened.owner, opened.book, opened.rule_set)


def _free_name(book: RuleBook, wanted: str) -> str:
    """This name, or if a set has it, this name and a number."""
    taken = {folded(each.name) for each in book.sets}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if folded(name) not in taken)


def _tell(
    work: UnitOfWork,
    actor: Actor,
    owner: Owner,
    what: Literal["added", "renamed", "deleted"],
    rule_set: RuleSet,
    before: RuleSet | None = None,
) -> None:
    if isinstance(owner, Group):
        thread, user = topic_of(work, actor, owner), actor.player(work).id
        work.tell(SetNews(owner, thread, user, what, rule_set, before or rule_set))
