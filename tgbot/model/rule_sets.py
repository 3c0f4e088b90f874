"""The named rule sets of a group or a person, and the links that pass them on."""

from typing import Literal, NamedTuple

from msgspec import field

from core.presets import PRESETS
from core.rules import Power, Rules
from tgbot.model.group import Group
from tgbot.model.stored import Document, Stored

MOST_SETS = 10
NAME_LIMIT = 24
DEFAULT_NAME = "House rules"  # shown in the reader's language, also with a number after it


class RuleSet(Stored):
    id: str
    name: str
    rules: Rules
    created: float = 0
    changed: float = 0
    link: str = ""  # the id of its `RuleLink`
    own_eights: tuple[Power, ...] | None = None  # the 8's powers before it was made a joker
    replaced: Rules | None = None  # its rules before the last change
    edits: int = 0  # a button that undoes, replaces or deletes holds only at the count that it carries

    @property
    def can_undo(self) -> bool:
        """Before edits were counted, `replaced` outlived every change but the next preset."""
        return self.replaced is not None and (self.edits > 0 or self.rules == PRESETS[self.rules.preset])


class PendingEdit(Stored):
    """A run of one person's changes to one set, which the group has yet to be told of."""

    user: int
    set_id: str
    before: Rules
    due: float
    thread: int | None = None


class SetNews(NamedTuple):
    """The event of a change to a group's sets."""

    group: Group
    thread: int | None
    user: int
    what: Literal["added", "changed", "renamed", "deleted"]
    rule_set: RuleSet
    before: RuleSet


class RuleBook(Document):
    kind = "rulebook"

    id: int  # a person, or the id that a group had first
    sets: list[RuleSet] = field(default_factory=list)
    default: str = ""  # the set changed or dealt last
    pending: PendingEdit | None = None

    def find(self, set_id: str) -> RuleSet | None:
        return next((each for each in self.sets if each.id == set_id), None)

    def due_at(self) -> float | None:
        return self.pending.due if self.pending else None


class RuleLink(Document):
    kind = "rulelink"

    id: str  # the secret in the link
    owner: int
    set_id: str


class Naming(Document):
    """A person has been asked for a set's name, so their next plain text is the answer."""

    kind = "naming"

    id: int
    owner: int
    set_id: str
    until: float

    def expires_at(self) -> float:
        return self.until
