"""The links that open the editor, and those that pass a set on."""

from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.actions.rules.sets import book_of
from tgbot.chat.buttons.rules import CopyRules
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.editor import open_editor
from tgbot.chat.handlers.rules.rights import editable
from tgbot.chat.handlers.rules.telling import tell
from tgbot.chat.handlers.rules.typed import free_name
from tgbot.chat.screens.rules import news
from tgbot.chat.screens.rules.sets import LINK_PREFIX, offer
from tgbot.model.rule_sets import RuleSet
from tgbot.wording.labels import group_name
from tgbot.wording.language import N_
from tgbot.wording.rules import set_name

_MOST_GROUPS = 6


def open_rules_link(request: Request, payload: str) -> bool:
    """Whether this payload of /start was ours."""
    if payload == "rules" and request.origin.in_private:
        open_editor(request)
        return True
    if not payload.startswith(LINK_PREFIX):
        return False
    _, shared = request.language, keeping.linked_set(request.work, payload.removeprefix(LINK_PREFIX))
    if request.origin.in_private:
        groups = request.work.groups(request.player.groups[-_MOST_GROUPS:])
        takers = {each.id: _("Copy to {group}", group=group_name(_, each.style.title)) for each in groups}
        takers[request.player.id] = _("Copy to my own sets")
        request.reply(offer(_, shared, list(takers.items()), request.bot))
    else:
        request.reply(offer(_, shared, [(request.group.id, _("Copy to this group"))], None))
    return True


@on_tap(CopyRules)
def copy_tap(request: Request, secret: str, chat: int) -> None:
    if not request.origin.in_private and chat not in (request.group.id, request.group.former_id):
        raise dead_button()
    work, shared = request.work, keeping.linked_set(request.work, secret)
    owner = editable(request, chat)
    book = book_of(work, owner)
    if any(each.rules == shared.rules and each.name.startswith(shared.name) for each in book.sets):
        raise Refusal("set_there_already")
    copy = RuleSet(keeping.new_set_id(work, book), free_name(book, shared.name), shared.rules)
    keeping.add_set(work, owner, book, copy)
    tell(request, owner, lambda _, who: news.added(_, who, copy))
    request.tell(N_("Copied. /new {name} deals these rules."), name=set_name(request.own_language, copy.name))
