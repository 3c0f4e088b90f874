"""Sets beyond the editor: the links that open it or pass a set on, and what a group is told."""

from tgbot.actions.rules import editing, keeping
from tgbot.chat.buttons.rules import CopyRules
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.editor import FIRST_PAGES, open_editor
from tgbot.chat.handlers.rules.typed import is_reserved
from tgbot.chat.screens.rules.sets import LINK_PREFIX, news, offer
from tgbot.chat.state.queued import Reply, send
from tgbot.model.rule_sets import SetNews
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.names import tell_apart
from tgbot.wording.labels import group_name
from tgbot.wording.language import N_, language
from tgbot.wording.rules import set_name

_MOST_GROUPS = 6


def open_rules_link(request: Request, payload: str) -> bool:
    """Whether this payload of /start was ours."""
    if payload in FIRST_PAGES and request.origin.in_private:
        open_editor(request, FIRST_PAGES[payload])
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
    name = editing.copy(request.work, request.actor, secret, chat, is_reserved).name
    request.tell(N_("Copied. /new {name} deals these rules."), name=set_name(request.own_language, name))


@on(SetNews)
def _tell_the_group(work: UnitOfWork, told: SetNews) -> None:
    names = [(player.profile.first, player.profile.last) for player in work.players([told.user])]
    screen = news(language(told.group.style.language), tell_apart(names or [("", "")])[0], told)
    send(work, Reply(screen, chat=told.group.id, thread=told.thread))
