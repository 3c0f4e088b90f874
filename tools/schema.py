"""Lists the schema of all that is stored: `python -m tools.schema` writes the file of a new revision."""

from pathlib import Path
from typing import Any

from msgspec import NODEFAULT, defstruct, inspect, structs

from tgbot.chat.state.cursor import Cursor
from tgbot.chat.state.queued import queued_kinds
from tgbot.model.journal import Entry
from tgbot.model.stored import Attachment
from tgbot.model.table import Table
from tgbot.store import codec
from tgbot.store.codec import document_kinds
from tgbot.store.stored_table import StoredTable

FOLDER = Path(__file__).parents[1] / "tests" / "released"
LISTING = FOLDER / f"schema-{codec.FORMAT}.{codec.REVISION}.txt"
# msgspec cannot describe the union of the events, so they are listed one by one instead.
_ENTRY = defstruct(
    "Entry",
    [
        (each.name, list[Any] if each.name == "events" else each.type, each.default)
        for each in structs.fields(Entry)
    ],
)


def describe_schema() -> str:
    """Every stored class with its fields, their types and their defaults."""
    classes: dict[str, list[str]] = {}
    roots: dict[str, Any] = {
        f"document {kind}": StoredTable if each is Table else each
        for kind, each in sorted(document_kinds().items())
    }
    roots |= {f"attachment {each.__name__}": each for each in sorted(Attachment.__subclasses__(), key=str)}
    roots |= {"cursor": Cursor, "queued message": queued_kinds(), "journal entry": _ENTRY}
    roots |= {f"event {tag}": event for tag, event in enumerate(codec.EVENTS)}
    lines = [f"{name}: {_describe(inspect.type_info(root), classes)}" for name, root in roots.items()]
    for name, fields in sorted(classes.items()):
        lines += ["", name, *fields]
    return "\n".join(lines) + "\n"


def _describe(kind: inspect.Type, classes: dict[str, list[str]]) -> str:
    def each(*kinds: inspect.Type) -> list[str]:
        return [_describe(inner, classes) for inner in kinds]

    match kind:
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
            name = str(getattr(kind, "tag", None) or kind.cls.__name__)
            if name not in classes:
                classes[name] = []
                classes[name] = [f"  {f.encode_name}: {each(f.type)[0]}{_default(f)}" for f in kind.fields]
            return name
        case inspect.UnionType():
            return " | ".join(each(*kind.types))
        case inspect.LiteralType():
            return " | ".join(map(repr, kind.values))
        case inspect.CollectionType():
            return f"[{each(kind.item_type)[0]}]"
        case inspect.TupleType():
            return f"({', '.join(each(*kind.item_types))})"
        case inspect.DictType():
            return f"{{{': '.join(each(kind.key_type, kind.value_type))}}}"
    return type(kind).__name__.removesuffix("Type").lower()


def _default(field: inspect.Field) -> str:
    if field.default_factory is not NODEFAULT:
        return f" = {field.default_factory()!r}"
    return "" if field.default is NODEFAULT else f" = {field.default!r}"


if __name__ == "__main__":
    if LISTING.exists():
        raise SystemExit(f"{LISTING.name} exists, and may be released. Raise REVISION in the codec first.")
    LISTING.write_text(describe_schema(), "utf-8")
