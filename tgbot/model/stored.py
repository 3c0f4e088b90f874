"""The base classes of all that is stored."""

from functools import cache
from typing import Any, ClassVar, TypeAlias

from msgspec import Struct

from tgbot.discovery import import_all

Key: TypeAlias = tuple[str, str | int]  # a document's kind and id


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Stored by field name. Defaults are left out, so a released default may never change."""


class FrozenStored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As `Stored`, for values that are replaced rather than changed."""


class Document(Stored):
    """A value with a key of its own. A subclass in `tgbot.model` is all that a new kind needs."""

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


@cache
def document_kinds() -> dict[str, type[Document]]:
    import_all("tgbot.model")
    return {each.kind: each for each in Document.__subclasses__()}
