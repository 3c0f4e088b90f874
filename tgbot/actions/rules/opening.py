"""Who may change which rules, and the set that they have open.

The right is checked again at every step, since hosts and admins come and go.
"""

from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.actions.actor import Actor
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.actions.rules.sets import Owner, book_of, default_rules
from tgbot.model.group import Group
from tgbot.model.limits import DAY
from tgbot.model.player import Grant
from tgbot.model.rule_sets import RuleSet
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_PRESETS = {str(place): name for place, name in enumerate(PRESETS)}  # a button has no room for the name


def ask_to_edit(work: UnitOfWork, actor: Actor, table_id: str) -> Table | None:
    """For the group that they act in, or else for themselves. Returns the lobby that will follow."""
    player = actor.player(work)
    owner: Owner = actor.group(work) or player
    lobby = _lobby_meant(work, actor, owner, table_id)
    if isinstance(owner, Group) and not (
        _may_edit(work, actor, owner) and (lobby is None or _may_set_up(actor, owner, lobby))
    ):
        raise Refusal("host_or_admin_only")
    player.grant = Grant(owner.id, lobby.id if lobby else None, work.now + DAY, actor.thread)
    return lobby


def last_asked(work: UnitOfWork, actor: Actor) -> int:
    """Whose sets they have lately asked to edit."""
    grant = actor.player(work).grant
    if grant is None or grant.until <= work.now:
        raise Refusal("no_right_to_edit")
    return grant.chat


def editable(work: UnitOfWork, actor: Actor, chat: int) -> Owner:
    """The owner of this chat's sets, if the actor may change them now."""
    if chat == (player := actor.player(work)).id:
        return player
    group, here = work.group(chat), actor.group(work)
    if here and here is not group:
        raise Refusal("dead_button")
    if group and _may_edit(work, actor, group):
        return group
    raise Refusal("no_longer_host" if group and _is_member(work, actor, group) else "no_right_to_edit")


def topic_of(work: UnitOfWork, actor: Actor, group: Group) -> int | None:
    """Where in the group they set out from."""
    grant = _grant_for(work, actor, group)
    return actor.thread if not actor.in_private else grant.thread if grant else None


class OpenedSet:
    """Refuses anyone who may not change it now. A new set is a draft until its first change."""

    def __init__(self, work: UnitOfWork, actor: Actor, chat: int, set_id: str = "") -> None:
        self.work, self.actor = work, actor
        self.owner = editable(work, actor, chat)
        self.book = book_of(work, self.owner)
        self.lobby = self._own_lobby()
        self.rule_set, self.set_id = self._find(set_id or self._in_use())

    @property
    def is_draft(self) -> bool:
        return not self.rule_set.name

    @property
    def may_delete(self) -> bool:
        """Anyone can become a host by opening a lobby, which is too little for what cannot be undone."""
        owner, actor = self.owner, self.actor
        return not isinstance(owner, Group) or owner.host in (None, actor.user) or actor.administers(owner.id)

    def may_change(self, lobby: Table) -> bool:
        return _may_set_up(self.actor, self.owner, lobby)

    def draft_id(self, preset: str = DEFAULT_PRESET) -> str:
        return f"{keeping.new_set_id(self.work, self.book)}.{list(PRESETS).index(preset)}"

    def _own_lobby(self) -> Table | None:
        """The lobby that the editor was opened from, while it is still the actor's to change."""
        grant = _grant_for(self.work, self.actor, self.owner)
        lobbies = keeping.lobbies_of(self.work, self.owner) if grant and grant.table else []
        return next(
            (each for each in lobbies if grant and each.id == grant.table and self.may_change(each)), None
        )

    def _in_use(self) -> str:
        if self.lobby:
            playing = (each.id for each in self.book.sets if keeping.plays(self.lobby, each))
            return next(playing, "") or self.draft_id(self.lobby.rules.preset)
        default = default_rules(self.work, self.owner)
        return default.set_id or self.draft_id(default.rules.preset)

    def _find(self, set_id: str) -> tuple[RuleSet, str]:
        own_id, is_draft, place = set_id.partition(".")
        if found := self.book.find(own_id):
            return found, own_id
        if not is_draft:
            raise Refusal("set_gone")
        if place not in _PRESETS or not (len(own_id) == 4 and own_id.isascii() and own_id.isalnum()):
            raise Refusal("dead_button")
        rules, lobby = PRESETS[_PRESETS[place]], self.lobby
        if lobby and lobby.rules.preset == rules.preset and not self.book.find(lobby.terms.rule_set):
            rules = lobby.rules  # they may be a deleted set's
        return RuleSet(own_id, "", rules), set_id


def _lobby_meant(work: UnitOfWork, actor: Actor, owner: Owner, table_id: str) -> Table | None:
    """The one that is named, or else in a group the actor's own."""
    for lobby in keeping.lobbies_of(work, owner):
        is_own = lobby.host == actor.user and lobby.home.thread == actor.thread
        if lobby.id == table_id or (not table_id and is_own and isinstance(owner, Group)):
            return lobby
    return None


def _may_edit(work: UnitOfWork, actor: Actor, group: Group) -> bool:
    """An admin, or the host of an open table or of the last one dealt. Any member, until there is a host."""
    hosts = {group.host, *(table.host for table in work.tables(group.tables))}
    is_unclaimed = hosts == {None} and (not group.games or bool(group.tables))
    return (
        actor.user in hosts
        or (is_unclaimed and _is_member(work, actor, group))
        or actor.administers(group.id)
    )


def _may_set_up(actor: Actor, owner: Owner, lobby: Table) -> bool:
    return lobby.host in (None, actor.user) or (isinstance(owner, Group) and actor.administers(owner.id))


def _grant_for(work: UnitOfWork, actor: Actor, owner: Owner) -> Grant | None:
    """Where they last asked to edit this owner's sets, if that was lately."""
    grant, ids = actor.player(work).grant, owner.ids if isinstance(owner, Group) else (owner.id,)
    return grant if grant and grant.chat in ids and work.now < grant.until else None


def _is_member(work: UnitOfWork, actor: Actor, group: Group) -> bool:
    return actor.chat in group.ids or _grant_for(work, actor, group) is not None
