"""Lengths of time as people type them, in any of the bot's languages."""

import re
from itertools import product

from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.timezones.spelling import unaccented

_WEEK = 7 * DAY
_LONGEST_TEXT = 60
_MOST_PARTS = 5

# A lone Greek letter is under two units if it starts a Greek word and also sits on the key of an English one.
_UNIT_WORDS = {
    1: """s sec secs second seconds δ σ δευτ δευτερόλεπτο δευτερόλεπτα sek sekunde sekunden
        seg segundo segundos с сек секунда секунду секунды секунд""",
    MINUTE: """m min mins minute minutes λ μ λεπ λεπτό λεπτά lepto lepta minuten minuto minutos
        м мин минута минуту минуты минут""",
    HOUR: """h hr hrs hour hours ω η ωρ ώρα ώρες ora ores wra wres std stunde stunden hs hora horas
        ч час часа часов""",
    DAY: """d day days night nights δ η μ ημ μέρα μέρες ημέρα ημέρες mera meres t tag tage tagen nächte
        día días noches noites д дн день дня дней сут сутки суток ночи ночей""",
    _WEEK: """w wk wks week weeks ε εβδ εβδομάδα εβδομάδες βδομάδα βδομάδες wo woche wochen
        sem semana semanas н нед неделя неделю недели недель""",
    2 * _WEEK: "fortnight",
    30 * DAY: "mo month months μήνα μήνας μήνες monat monate monaten mes meses мес месяц месяца месяцев",
}
_NUMBER_WORDS = {
    0.5: "half μισή μισό halbe halben halber medio media meio meia пол",
    1: "a an one ένα ένας έναν μία ein eine einen einem einer un una um uma один одна одну одни",
    1.5: "μιάμιση ενάμισι anderthalb eineinhalb полтора полторы",
    2: "two couple δύο zwei dos par dois duas два две двое пара пару",
    3: "three τρία τρεις drei tres три трое",
    4: "four τέσσερα τέσσερις vier cuatro quatro четыре четверо",
    5: "five πέντε fünf cinco пять",
    6: "six έξι sechs seis шесть",
    7: "seven επτά εφτά sieben siete sete семь",
    8: "eight οκτώ οχτώ acht ocho oito восемь",
    9: "nine εννέα εννιά neun nueve nove девять",
    10: "ten δέκα zehn diez dez десять",
    11: "eleven έντεκα elf once onze одиннадцать",
    12: "twelve δώδεκα zwölf doce doze двенадцать",
    14: "fourteen δεκατέσσερις vierzehn catorce catorze quatorze четырнадцать",
    15: "fifteen δεκαπέντε fünfzehn quince quinze пятнадцать",
    20: "twenty είκοσι zwanzig veinte vinte двадцать",
    30: "thirty τριάντα dreißig treinta trinta тридцать",
}
_UNITS = [(word, unit) for unit, words in _UNIT_WORDS.items() for word in unaccented(words).split()]
_NUMBERS = {word: number for number, words in _NUMBER_WORDS.items() for word in unaccented(words).split()}
_NEXT_SMALLER = {MINUTE: 1, HOUR: MINUTE, DAY: HOUR, _WEEK: DAY}

_FILLER = re.compile(
    r"\b(?:for|about|and|of|the|next|για|και|περιπου|fur|etwa|und|por|durante|unos|unas|uns|umas|de|y|e"
    r"|на|и|примерно)\b|(?<=half) an?\b|\ba (?=half|couple)|\b(?:eine[nr]?|un) (?=halb|par\b)"
)
_AND_A_HALF = re.compile(r"(?<=[a-z]) (?:and a half|y medi[ao]|e mei[ao])$")
_HALF_IN_ONE_WORD = re.compile(r"\bпол(?=часа|дня|суток|минуты|недели)")
_PART = r"([0-9]{1,7}(?:[.,][0-9]{1,2})?)(?![0-9])\s*([^\W\d]+|$)[\s,]*"
_WITH_COLON = re.compile(r"([0-9]{1,3}):([0-5][0-9])")


def read_lengths(text: str) -> list[int]:
    """The seconds that text may mean, shortest first: one for `1h30` or `a week`, two for `4η`, or none."""
    if len(text) > _LONGEST_TEXT:
        return []
    text, halves = _AND_A_HALF.subn("", " ".join(unaccented(text).split()).rstrip(".!"))
    text = _HALF_IN_ONE_WORD.sub("пол ", text)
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
