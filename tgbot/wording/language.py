"""Translation. Each catalogue in `tgbot/locales` is a language; English is the text in the source."""

import gettext
import json
import re
from collections.abc import Callable
from functools import cached_property
from importlib.resources import files

from babel import Locale

ENGLISH = "en"
_CATALOGUES = {
    file.name.removesuffix(".po"): file
    for file in files("tgbot").joinpath("locales").iterdir()
    if file.name.endswith(".po")
}
LANGUAGES = (ENGLISH, *sorted(_CATALOGUES))
# Babel knows these too, but would keep all that it has on each language just to label a button.
_NAMES = {
    "en": "English",
    "de": "Deutsch",
    "el": "Ελληνικά",
    "es": "Español",
    "pt_BR": "Português",
    "ru": "Русский",
}
_TRANSLATION = re.compile(rb'^msgstr(?:\[\d\])? (".*")$', re.MULTILINE)


class Language:
    """Named `_` wherever it is used, so that `_("…")` and `_.plural("…", "…", n)` are extracted.

    A text is read from the catalogue when it is first wanted, and one that is not there stays English.
    So the menus and the typed names, which need a few texts in every language, load no catalogue whole.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self._found: dict[tuple[str, ...], list[str]] = {}

    def __call__(self, text: str, /, **values: object) -> str:
        if self.code != ENGLISH and text and (forms := self._forms(text)):
            text = forms[0]
        return text.format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        forms = self._forms(one, many)
        text = forms[self._plural_form(n)] if forms else one if n == 1 else many
        return text.format(n=n, **values)

    @property
    def name(self) -> str:
        """The language's own name for itself."""
        return _NAMES.get(self.code) or str(Locale.parse(self.code).display_name).capitalize()

    def _forms(self, *source: str) -> list[str]:
        if self.code == ENGLISH:
            return []
        if source not in self._found:
            self._found[source] = _look_up(_CATALOGUES[self.code].read_bytes(), source)
        return self._found[source]

    @cached_property
    def _plural_form(self) -> Callable[[int], int]:
        (header,) = self._forms("")
        return gettext.c2py(header.partition(" plural=")[2].partition(";")[0])


def N_(text: str) -> str:
    """Marks a text for the catalogues that is translated later, where it is shown."""
    return text


def language(code: str) -> Language:
    """The closest that we have to a Telegram language code such as `el`, `en-GB` or `pt`."""
    exact = code.replace("-", "_").lower()
    return _BY_CODE.get(exact) or _BY_BASE.get(exact.partition("_")[0]) or _BY_CODE[ENGLISH]


def _look_up(catalogue: bytes, source: tuple[str, ...]) -> list[str]:
    """Every form of a translation, or none unless it is finished. PO files quote strings as JSON does."""
    unwrapped = b"\n" + catalogue.replace(b"\r", b"").replace(b'"\n"', b"")
    wanted = "\nmsgid_plural ".join(json.dumps(text, ensure_ascii=False) for text in source)
    start = unwrapped.find(f"\nmsgid {wanted}\nmsgstr".encode())
    if start < 0:
        return []
    flags = unwrapped[unwrapped.rfind(b"\n", 0, start) + 1 : start]
    if flags.startswith(b"#,") and b"fuzzy" in flags:
        return []
    end = unwrapped.find(b"\n\n", start)
    forms = [json.loads(form) for form in _TRANSLATION.findall(unwrapped[start : end if end > 0 else None])]
    return forms if all(forms) else []


_BY_CODE = {code.lower(): Language(code) for code in LANGUAGES}
_BY_BASE = {code.partition("_")[0]: each for code, each in reversed(_BY_CODE.items())}
