"""The set that an editor's button is about. With no set yet it is a draft, which its first change saves."""

from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.actions.rules.sets import book_of, default_rules
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.rights import editable, grant_for, may_set_up
from tgbot.chat.handlers.rules.typed import free_name
from tgbot.chat.screens.rules.editor import Editor
from tgbot.model.group import Group
from tgbot.model.rule_sets import DEFAULT_NAME, RuleSet
from tgbot.model.table import Table

_PRESETS = {str(place): name for place, name in enumerate(PRESETS)}  # a button has no room for the name


class OpenedSet:
    """Refuses anyone who may not change the set now."""

    def __init__(self, request: Request, chat: int, set_id: str) -> None:
        self._request, self._work = request, request.work
        self.owner = editable(request, chat)
        self.book = book_of(request.work, self.owner)
        self.lobby = self._own_lobby()
        self.rule_set, self.set_id = self._find(set_id or self._in_use())

    @property
    def is_draft(self) -> bool:
        return not self.rule_set.name

    @property
    def editor(self) -> Editor:
        style = self.owner.style if isinstance(self.owner, Group) else None
        return Editor(self._request.language, self.owner.id, style, self.rule_set, self.set_id)

    def draft_id(self, preset: str = DEFAULT_PRESET) -> str:
        return f"{keeping.new_set_id(self._work, self.book)}.{list(PRESETS).index(preset)}"

    def save_draft(self, name: str = DEFAULT_NAME) -> None:
        self.rule_set.name, self.set_id = free_name(self.book, name), self.rule_set.id
        keeping.add_set(self._work, self.owner, self.book, self.rule_set)

    def may_change(self, lobby: Table) -> bool:
        return may_set_up(self._request, self.owner, lobby)

    def _own_lobby(self) -> Table | None:
        """The lobby that the editor was opened from, while it is still the sender's to change."""
        grant = grant_for(self._request, self.owner)
        lobbies = keeping.lobbies_of(self._work, self.owner) if grant and grant.table else []
        return next(
            (each for each in lobbies if grant and each.id == grant.table and self.may_change(each)), None
        )

    def _in_use(self) -> str:
        if self.lobby:
            playing = (each.id for each in self.book.sets if keeping.plays(self.lobby, each))
            return next(playing, "") or self.draft_id(self.lobby.rules.preset)
        default = default_rules(self._work, self.owner)
        return default.set_id or self.draft_id(default.rules.preset)

    def _find(self, set_id: str) -> tuple[RuleSet, str]:
        own_id, is_draft, place = set_id.partition(".")
        if found := self.book.find(own_id):
            return found, own_id
        if not is_draft:
            raise Refusal("set_gone")
        if place not in _PRESETS or not (len(own_id) == 4 and own_id.isascii() and own_id.isalnum()):
            raise dead_button()
        rules, lobby = PRESETS[_PRESETS[place]], self.lobby
        if lobby and lobby.rules.preset == rules.preset and not self.book.find(lobby.terms.rule_set):
            rules = lobby.rules  # they may be a deleted set's
        return RuleSet(own_id, "", rules), set_id
