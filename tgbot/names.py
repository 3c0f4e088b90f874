"""People's names and groups' titles, made safe to put in a line of text. The results are not HTML-escaped."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from zlib import crc32

import regex

NAME_LIMIT = 16
_STEM = NAME_LIMIT - 5  # what is left of a name beside a number of four digits
UNREADABLE = "👤"
_LONGEST_RAW = 1024
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"

_BLANK = regex.compile(r"[\s\x1c-\x1f\u2800\u3164\uffa0\u115f\U0001d159]+")
_JOINING_LETTER = r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{sc=Common}\p{DI}\u0300-\u036f]]"
# Invisible characters go, except where they change how their neighbours are drawn.
_INVISIBLE = regex.compile(
    r"(?P<needed>"
    r"🏴[\U000e0061-\U000e007a]{5}\U000e007f"
    r"|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})"
    r"|(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    rf"|(?<={_JOINING_LETTER})[\u200c\u200d](?={_JOINING_LETTER})"
    r")|[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Cn}\p{DI}\ufffc\ufffd]",
    regex.VERSION1,
)
_STRAY_MARKS = regex.compile(r"(?<=^| )[\p{M}\u200c\u200d]+")
# Decoration piles up the general-purpose accents; a script's own marks come up to four on a letter.
_PILED_MARKS = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}]\p{M})\p{M}+|(?<=\p{M}{2})[\u0300-\u036f]\p{M}*|(?<=\p{M}{4})\p{M}+"
)
_GRAPHEME = regex.compile(r"\X")
_READABLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
# Telegram makes links of commands, mentions, tags and anything like a domain. Look-alikes stay text.
_TAPPABLE = regex.compile(r"[/@]|#(?=\w)(?!\ufe0f)|\$(?=[A-Z])|(?<=\S)\.(?=\w\w)|\+(?=\d)")
_HARMLESS = {"/": "∕", "@": "＠", "#": "♯", "$": "＄", ".": "․", "+": "＋"}
_LATIN_TWINS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοАВЕКМНОРСТХаеорсух", "ABEZHIKMNOPTYXoABEKMHOPCTXaeopcyx")


@lru_cache(maxsize=1024)
def plain_name(raw: str, limit: int = NAME_LIMIT) -> str:
    """At most `limit` characters as a reader counts them, or "" if nothing can be read."""
    return _isolated(_cut(_cleaned(raw), limit))


def tell_apart(people: Sequence[tuple[str, str]]) -> list[str]:
    """A different name for each (first name, last name): the first alone, with an initial, or numbered."""
    return list(_tell_apart(tuple((first, last) for first, last in people)))


@lru_cache(maxsize=1024)
def _tell_apart(people: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    cleaned = [(_cleaned(first), _cleaned(last)) for first, last in people]
    names = [_cut(first or last, NAME_LIMIT) or UNREADABLE for first, last in cleaned]
    for seat in _alike(names):
        names[seat] = _with_initial(*cleaned[seat]) or names[seat]
    alike = _alike(names)
    taken = {_look(names[seat]) for seat in set(range(len(names))).difference(alike)}
    # One count for all names that begin alike, so that no number is tried twice.
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for seat in alike:
        first, last = cleaned[seat]
        stem = first or last or UNREADABLE
        numbered = (_with_suffix(stem, str(n)) for n in numbers[_look(_cut(stem, _STEM))])
        names[seat] = next(name for name in numbered if _look(name) not in taken)
        taken.add(_look(names[seat]))
    return tuple(map(_isolated, names))


def family_of(first: str, last: str) -> int:
    """Equal for people who could get the same label."""
    return crc32(_look(_cut(_cleaned(first) or _cleaned(last) or UNREADABLE, _STEM)).encode())


def free_label(first: str, last: str, taken: Collection[str]) -> tuple[str, str]:
    """As `tell_apart`, for one who comes after the others. Returns it with its look, as in `taken`."""
    first, last = _cleaned(first), _cleaned(last)
    stem = first or last or UNREADABLE
    numbered = (_with_suffix(stem, str(n)) for n in count(max(len(taken), 2)))
    labels = chain([_cut(stem, NAME_LIMIT) or UNREADABLE, _with_initial(first, last)], numbered)
    return next((label, _look(label)) for label in labels if label and _look(label) not in taken)


def _with_initial(first: str, last: str) -> str:
    initial = regex.search(r"(?=\w)\X", last)
    return _with_suffix(first, f"{_cut(initial[0].title(), 2)}.") if first and initial else ""


def _with_suffix(name: str, suffix: str) -> str:
    return f"{_cut(name, NAME_LIMIT - len(suffix) - 1)} {suffix}"


def _alike(names: list[str]) -> list[int]:
    looks = [_look(name) for name in names]
    counts = Counter(looks)
    return [seat for seat, look in enumerate(looks) if counts[look] > 1]


def _look(name: str) -> str:
    """Equal for names that a reader would confuse: by case, accents, styled letters or alphabet."""
    letters = regex.sub(r"[\u0300-\u036f\p{DI}]", "", unicodedata.normalize("NFKD", name))
    return letters.upper().translate(_LATIN_TWINS).casefold()


def _cleaned(raw: str) -> str:
    text = _INVISIBLE.sub(lambda match: match["needed"] or "", _BLANK.sub(" ", raw[:_LONGEST_RAW]))
    text = _PILED_MARKS.sub("", _STRAY_MARKS.sub("", unicodedata.normalize("NFC", text)))
    text = _TAPPABLE.sub(lambda match: _HARMLESS[match[0]], " ".join(text.split()))
    return text if _READABLE.search(text) else ""


def _cut(text: str, limit: int) -> str:
    room = 3 * limit - len(_ISOLATE + _END_ISOLATE)
    graphemes: list[str] = _GRAPHEME.findall(text)
    if len(graphemes) <= limit and _utf16_length(text) <= room:
        return text
    kept = graphemes[: max(limit - 1, 0)]
    while kept and _utf16_length("".join(kept)) >= room:
        kept.pop()
    return "".join(kept).rstrip(" \u200c\u200d") + "…" if kept else ""


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _isolated(text: str) -> str:
    return f"{_ISOLATE}{text}{_END_ISOLATE}" if _RIGHT_TO_LEFT.search(text) else text
