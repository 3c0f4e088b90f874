"""Brings the catalogues up to date with the source: `python -m tools.catalogues [NEW LANGUAGE CODE...]`."""

import ast
import sys
from itertools import takewhile
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "tgbot"
LOCALES = PACKAGE / "locales"
# Any other language may lack texts, which are then shown in English.
COMPLETE = {"el"}
_MOST_LISTED = 10

# Babel's own extractor misses calls inside f-strings before Python 3.12.
_FUNCTIONS = {"_", "N_"}
_METHODS = {"language", "_language", "own_language", "plural"}


def source_texts():
    """Each text, or (singular, plural), with the modules that use it."""
    found = {}
    for path in sorted([*PACKAGE.rglob("*.py"), *(ROOT / "core").rglob("*.py")]):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            name, method = getattr(call.func, "id", None), getattr(call.func, "attr", None)
            texts = [argument.value for argument in call.args[:2] if isinstance(argument, ast.Constant)]
            if texts and (name in _FUNCTIONS or method in _METHODS):
                text = tuple(texts) if method == "plural" else texts[0]
                found.setdefault(text, set()).add(path.relative_to(ROOT).as_posix())
    return found


def read_catalogue(path):
    with path.open("rb") as file:
        return read_po(file)


def is_translated(message):
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    return all(forms) and not message.fuzzy


def update(path, texts=None):
    """Keeps the translations that are still used and the comment at the top, and reports what is missing."""
    old = read_catalogue(path) if path.exists() else Catalog(path.stem)
    lines = path.read_text("utf-8").splitlines(keepends=True) if path.exists() else []
    comment = "".join(takewhile(lambda line: line.startswith("# "), lines))
    new = Catalog(path.stem)
    for text, modules in (texts or source_texts()).items():
        known = old.get(text)
        locations = [(module, None) for module in sorted(modules)]
        if known and known.id == text:
            new.add(text, known.string, locations, flags=known.flags & {"fuzzy"})
        else:
            new.add(text, None, locations)
    with path.open("wb") as file:
        write_po(file, new, width=110, omit_header=True)
    header = [
        f"Language: {path.stem}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {new.plural_forms}",
    ]
    opening = comment + 'msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in header)
    path.write_text(f"{opening}\n{path.read_text('utf-8').rstrip()}\n", "utf-8")
    missing = [message.id for message in new if message.id and not is_translated(message)]
    print(f"{path.name}: {len(new)} texts, {len(missing)} to translate")
    for text in missing[:_MOST_LISTED]:
        print(f"  {text!r}")
    if len(missing) > _MOST_LISTED:
        print(f"  and {len(missing) - _MOST_LISTED} more")


if __name__ == "__main__":
    in_source = source_texts()
    for catalogue in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}):
        update(catalogue, in_source)
