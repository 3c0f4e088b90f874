"""Translation. Each catalogue in `tgbot/locales` is a language; English is the text in the source."""

import gettext
from functools import cache
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
_CATALOGUES = {
    file.name.removesuffix(".po"): file
    for file in files("tgbot").joinpath("locales").iterdir()
    if file.name.endswith(".po")
}
LANGUAGES = (ENGLISH, *sorted(_CATALOGUES))


class Language:
    """Named `_` wherever it is used, so that `_("…")` and `_.plural("…", "…", n)` are extracted."""

    def __init__(self, code: str, translations: gettext.NullTranslations) -> None:
        self.code = code
        self._translations = translations

    def __call__(self, text: str, /, **values: object) -> str:
        return self._translations.gettext(text).format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **values)

    @property
    def name(self) -> str:
        """The language's own name for itself."""
        return str(Locale.parse(self.code).display_name).capitalize()


def N_(text: str) -> str:
    """Marks a text for the catalogues that is translated later, where it is shown."""
    return text


def language(code: str) -> Language:
    """The closest that we have to a Telegram language code such as `el` or `en-GB`."""
    exact, base = code.replace("-", "_").lower(), code.partition("-")[0].lower()
    known = {known.lower(): known for known in LANGUAGES}
    return _load(known.get(exact) or known.get(base) or ENGLISH)


@cache
def _load(code: str) -> Language:
    if code == ENGLISH:
        return Language(code, gettext.NullTranslations())
    # Compiled here, so that adding a language needs no build step.
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(_CATALOGUES[code].read_bytes())))
    compiled.seek(0)
    return Language(code, gettext.GNUTranslations(compiled))
