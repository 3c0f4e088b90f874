"""The base classes of all that is stored."""

from typing import Any, ClassVar, Protocol, Self, TypeAlias

from msgspec import Struct, convert

Key: TypeAlias = tuple[str, str | int]  # a document's kind and id


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Stored by field name. Defaults are left out, so a released default may never change."""


class FrozenStored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As `Stored`, for values that are replaced rather than changed."""


class Document(Stored):
    """A value with a key of its own. A subclass is all that a new kind needs."""

    kind: ClassVar[str]
    id: Any

    @property
    def key(self) -> Key:
        return self.kind, self.id

    def expires_at(self) -> float | None:
        """When Redis may drop it."""
        return None

    def due_at(self) -> float | None:
        """When its timer, the function that is marked `when_due` for its kind, is to run."""
        return None


Attachments: TypeAlias = dict[str, Any]  # by front end


class _Holder(Protocol):
    attachments: Attachments


class Attachment(Stored):
    """What a front end keeps about a table, a seat or a person. No action reads it."""

    front_end: ClassVar[str]

    @classmethod
    def of(cls, holder: _Holder) -> Self:
        """Changes to it are stored with its holder."""
        found = holder.attachments.get(cls.front_end, {})
        if not isinstance(found, cls):
            found = holder.attachments[cls.front_end] = convert(found, cls)
        return found
