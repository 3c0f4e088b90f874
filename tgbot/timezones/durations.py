"""Lengths of time as people type them, in English or Greek."""

import re
from itertools import product

from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.timezones.spelling import unaccented

_WEEK = 7 * DAY
_LONGEST_TEXT = 60
_MOST_PARTS = 5

# A lone Greek letter is under two units if it starts a Greek word and also sits on the key of an English one.
_UNIT_WORDS = {
    1: "s sec secs second seconds δ σ δευτ δευτερόλεπτο δευτερόλεπτα",
    MINUTE: "m min mins minute minutes λ μ λεπ λεπτό λεπτά lepto lepta",
    HOUR: "h hr hrs hour hours ω η ωρ ώρα ώρες ora ores wra wres",
    DAY: "d day days night nights δ η μ ημ μέρα μέρες ημέρα ημέρες mera meres",
    _WEEK: "w wk wks week weeks ε εβδ εβδομάδα εβδομάδες βδομάδα βδομάδες",
    2 * _WEEK: "fortnight",
    30 * DAY: "mo month months μήνα μήνας μήνες",
}
_NUMBER_WORDS = {
    0.5: "half μισή μισό",
    1: "a an one ένα ένας έναν μία",
    1.5: "μιάμιση ενάμισι",
    2: "two couple δύο",
    3: "three τρία τρεις",
    4: "four τέσσερα τέσσερις",
    5: "five πέντε",
    6: "six έξι",
    7: "seven επτά εφτά",
    8: "eight οκτώ οχτώ",
    9: "nine εννέα εννιά",
    10: "ten δέκα",
    11: "eleven έντεκα",
    12: "twelve δώδεκα",
    15: "fifteen δεκαπέντε",
    20: "twenty είκοσι",
    30: "thirty τριάντα",
}
_UNITS = [(word, unit) for unit, words in _UNIT_WORDS.items() for word in unaccented(words).split()]
_NUMBERS = {word: number for number, words in _NUMBER_WORDS.items() for word in unaccented(words).split()}
_NEXT_SMALLER = {MINUTE: 1, HOUR: MINUTE, DAY: HOUR, _WEEK: DAY}

_FILLER = re.compile(r"\b(?:for|about|and|of|the|next|για|και|περιπου)\b|(?<=half) an?\b|\ba (?=half|couple)")
_AND_A_HALF = re.compile(r"(?<=[a-z]) and a half$")
_PART = r"([0-9]{1,7}(?:[.,][0-9]{1,2})?)(?![0-9])\s*([^\W\d]+|$)[\s,]*"
_WITH_COLON = re.compile(r"([0-9]{1,3}):([0-5][0-9])")


def read_lengths(text: str) -> list[int]:
    """The seconds that text may mean, shortest first: one for `1h30` or `a week`, two for `4η`, or none."""
    if len(text) > _LONGEST_TEXT:
        return []
    text, halves = _AND_A_HALF.subn("", " ".join(unaccented(text).split()).rstrip(".!"))
    if match := _WITH_COLON.fullmatch(text):
        return sorted({(int(match[1]) * 60 + int(match[2])) * unit for unit in (1, MINUTE)})
    text = " ".join(str(_NUMBERS.get(word, word)) for word in _FILLER.sub("", text).split())
    if len(text) > 2 and _units(text):
        text = f"1 {text}"
    if not re.fullmatch(f"(?:{_PART}){{1,{_MOST_PARTS}}}", text):
        return []
    parts = re.findall(_PART, text)
    numbers = [float(number.replace(",", ".")) for number, _ in parts]
    numbers[-1] += halves / 2
    readings = (
        sum(number * unit for number, unit in zip(numbers, units, strict=True))
        for units in _unit_choices([word for _, word in parts])
    )
    return sorted(set(map(round, readings)))


def _units(typed: str) -> list[int]:
    return [unit for word, unit in _UNITS if word == typed]


def _unit_choices(words: list[str]) -> list[tuple[int, ...]]:
    """Each way to give the numbers units, no unit twice. The 30 of `1h30` takes the next smaller one."""
    if words[-1]:
        choices = list(product(*map(_units, words)))
    else:
        named = product(*map(_units, words[:-1]))
        choices = [(*each, _NEXT_SMALLER[each[-1]]) for each in named if each and each[-1] in _NEXT_SMALLER]
    return [units for units in choices if len(set(units)) == len(units)]
