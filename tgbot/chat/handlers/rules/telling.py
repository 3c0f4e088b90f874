"""Telling a group who changed its sets. A run of taps makes one message, at Done or after a pause."""

from collections.abc import Callable
from html import escape

from core.rules import Rules
from tgbot.actions.rules.sets import Owner
from tgbot.actions.timers import when_due
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.rights import grant_for
from tgbot.chat.screen import Screen
from tgbot.chat.screens.rules import news
from tgbot.chat.state.queued import Reply, send
from tgbot.model.group import Group
from tgbot.model.limits import MINUTE
from tgbot.model.rule_sets import PendingEdit, RuleBook, RuleSet
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.names import tell_apart
from tgbot.wording.language import Language, language

_PAUSE = MINUTE


def note_change(request: Request, owner: Owner, book: RuleBook, rule_set: RuleSet) -> None:
    """Call this before the set changes."""
    if not isinstance(owner, Group):
        return
    work, user = request.work, request.player.id
    if book.pending and (book.pending.user, book.pending.set_id) != (user, rule_set.id):
        tell_changes(work, book)
    before: Rules = book.pending.before if book.pending else rule_set.rules
    book.pending = PendingEdit(user, rule_set.id, before, work.now + _PAUSE, _topic(request, owner))


@when_due(RuleBook)
def tell_changes(work: UnitOfWork, book: RuleBook) -> None:
    edit, book.pending = book.pending, None
    rule_set = book.find(edit.set_id) if edit else None
    if edit and rule_set and rule_set.rules != edit.before and (group := work.group(book.id)):
        text = news.changed(language(group.style.language), _name(work, edit.user), rule_set, edit.before)
        send(work, Reply(Screen(text), chat=group.id, thread=edit.thread))


def tell(request: Request, owner: Owner, write: Callable[[Language, str], str]) -> None:
    """`write` gets the group's language and the sender's name."""
    if isinstance(owner, Group):
        text = write(language(owner.style.language), _name(request.work, request.player.id))
        send(request.work, Reply(Screen(text), chat=owner.id, thread=_topic(request, owner)))


def _topic(request: Request, group: Group) -> int | None:
    grant = grant_for(request, group)
    return request.origin.thread or (grant.thread if grant else None)


def _name(work: UnitOfWork, user: int) -> str:
    names = [(player.profile.first, player.profile.last) for player in work.players([user])]
    return escape(tell_apart(names or [("", "")])[0], quote=False)
