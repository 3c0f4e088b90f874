"""Translation. Each catalogue in `tgbot/locales` is a language; English is the text in the source."""

from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable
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
    """Named `_` wherever it is used, so that `_("…")` and `_.plural("…", "…", n)` are extracted.

    A text whose translation is missing, unfinished or fuzzy stays English.
    """

    def __init__(self, code: str, catalogue: Traversable | None = None) -> None:
        self.code, self._catalogue = code, catalogue

    def __call__(self, text: str, /, **values: object) -> str:
        return self._translations.gettext(text).format_map(values) if text else ""

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._translations.ngettext(one, many, n).format(n=n, **values)

    @cached_property
    def name(self) -> str:
        """The language's own name for itself."""
        return str(Locale.parse(self.code).language_name).capitalize()

    @cached_property
    def _translations(self) -> NullTranslations:
        if self._catalogue is None:
            return NullTranslations()
        with self._catalogue.open("rb") as file:
            catalogue = read_po(file, self.code)
        for message in list(catalogue):
            if message.pluralizable and not all(message.string or ()):
                del catalogue[
                    message.id
                ]  # or its missing forms would be English ones, by this language's rule
        write_mo(compiled := BytesIO(), catalogue)
        return GNUTranslations(BytesIO(compiled.getvalue()))


def N_(text: str) -> str:
    """Marks a text for the catalogues that is translated later, where it is shown."""
    return text


def language(code: str) -> Language:
    """The closest that we have to a Telegram language code such as `el`, `en-GB` or `pt`."""
    exact = code.replace("-", "_").lower()
    return _BY_CODE.get(exact) or _BY_BASE.get(exact.partition("_")[0]) or _BY_CODE[ENGLISH]


_BY_CODE = {code.lower(): Language(code, _CATALOGUES.get(code)) for code in LANGUAGES}
_BY_BASE = {code.partition("_")[0]: each for code, each in reversed(_BY_CODE.items())}
