"""Who may change which rules. It is asked again at every tap, since hosts and admins come and go."""

from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import Owner
from tgbot.chat.handlers.request import Request
from tgbot.model.group import Group
from tgbot.model.player import Grant
from tgbot.model.table import Table


def editable(request: Request, chat: int) -> Owner:
    """The owner of this chat's sets, if the sender may change them now."""
    if chat == request.player.id:
        return request.player
    group = request.work.group(chat)
    if group and may_edit(request, group):
        return group
    raise Refusal("no_longer_host" if group and _is_member(request, group) else "no_right_to_edit")


def may_edit(request: Request, group: Group) -> bool:
    """An admin, or the host of an open table or of the last one dealt. Any member, until there is a host."""
    hosts = {group.host, *(table.host for table in request.work.tables(group.tables))}
    is_unclaimed = hosts == {None} and (not group.games or bool(group.tables))
    return (
        request.user in hosts
        or (is_unclaimed and _is_member(request, group))
        or request.actor.administers(group.id)
    )


def may_delete(request: Request, owner: Owner) -> bool:
    """Anyone can become a host by opening a lobby, which is too little for what cannot be undone."""
    return (
        not isinstance(owner, Group)
        or owner.host in (None, request.user)
        or request.actor.administers(owner.id)
    )


def may_set_up(request: Request, owner: Owner, lobby: Table) -> bool:
    return lobby.host in (None, request.user) or (
        isinstance(owner, Group) and request.actor.administers(owner.id)
    )


def grant_for(request: Request, owner: Owner) -> Grant | None:
    """Where the sender last opened this owner's editor from, if that was lately."""
    grant, ids = request.player.grant, (owner.id, owner.former_id if isinstance(owner, Group) else None)
    return grant if grant and grant.chat in ids and request.work.now < grant.until else None


def _is_member(request: Request, group: Group) -> bool:
    return request.origin.chat in (group.id, group.former_id) or grant_for(request, group) is not None
