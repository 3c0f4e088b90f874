"""Typed words without the differences that do not matter: case, accents and alphabet."""

import re
import unicodedata

_GREEK_SOUNDS = "a v g d e z i th i k l m n x o p r s t y f ch ps o"
_TO_LATIN = str.maketrans(
    dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_SOUNDS.split(), strict=True))
    # Unicode does not take these letters apart into a plain one and an accent.
    | {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "&": "and"}
)
_SHORT_FORMS = {"saint": "st", "fort": "ft", "mount": "mt"}
_LONG_FORM = re.compile(rf"\b(?:{'|'.join(_SHORT_FORMS)})\b")


def unaccented(text: str) -> str:
    """In lower case, with the Greek final ς written σ."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf")).lower()


def name_key(name: str) -> str:
    """Equal for `St. Louis` and `saint louis`, or `Αθήνα` and `athina`. The place index is sorted by it."""
    short = _LONG_FORM.sub(lambda word: _SHORT_FORMS[word[0]], unaccented(name))
    return "".join(filter(str.isalnum, short.replace("ου", "ou").translate(_TO_LATIN)))


def folded(text: str) -> str:
    """Equal for names that differ only in case, accents, spacing or signs."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
