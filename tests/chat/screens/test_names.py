import re
import unicodedata
from random import Random

import pytest

from tgbot import names as names_module
from tgbot.names import plain_name, tell_apart

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
EMOJI = [FAMILY, SCOTLAND, "❤\ufe0f\u200d🔥", "👩🏽\u200d💻", "#\ufe0f\u20e3", "🇬🇷"]


@pytest.mark.parametrize(
    "name", ["Mia", "Ελένη", "<b>>_<", "Nguyễn", "J. R.", "J.R.", "李明", "क्\u200dषमा", "น้ำผึ้ง", *EMOJI]
)
def test_a_readable_name_is_left_alone(name):
    assert plain_name(name) == name


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        ("  Mia\n\tK \u2028", "Mia K"),
        ("\u202eM\u200bi\u200da\0\u2069\ufe0f", "Mia"),
        ("Rene\u0301", "René"),
        ("X" + "\u0336" * 60 + "y", "X\u0336y"),
        ("\u0301Mia", "Mia"),
        ("Konstantinos Papadopoulos", "Konstantinos Pa…"),
        ("🇬🇷" * 32, "🇬🇷" * 11 + "…"),
        ("😀" * 64, "😀" * 15 + "…"),
        (FAMILY * 9, FAMILY * 4 + "…"),
        ("שרה", "\u2068שרה\u2069"),
        ("علی\u200cرضا\u202e", "\u2068علی\u200cرضا\u2069"),
    ],
)
def test_a_troublesome_name_is_tamed(raw, plain):
    assert plain_name(raw) == plain


@pytest.mark.parametrize("raw", ["", " ", "\u3164", "\u2800\u2800", "\u200b\u200d\u2060", "\u0301", "\ud800"])
def test_nothing_readable_gives_nothing(raw):
    assert plain_name(raw) == ""


@pytest.mark.parametrize("raw", ["/leave", "@durov", "t.me/x", "a.\u200bcom", "tg://x", "#tag", "пример.рф"])
def test_nothing_can_be_tapped(raw):
    assert not re.search(r"[/@#]|\.\w", plain_name(raw))
    assert re.findall(r"\w", plain_name(raw)) == re.findall(r"\w", raw)


def test_a_title_may_be_longer():
    assert plain_name("The Friday Night Card Club", 24) == "The Friday Night Card C…"


@pytest.mark.parametrize(
    ("people", "names"),
    [
        ([("Mia", "Kim"), ("Ken", "")], ["Mia", "Ken"]),
        ([("Mia", "Kim"), ("MIA", "lee"), ("Mia", "")], ["Mia K.", "MIA L.", "Mia"]),
        ([("Mia", "Kim"), ("Mia", "Katz")], ["Mia 1", "Mia 2"]),
        ([("Mia", ""), ("Mia", ""), ("Mia 1", "")], ["Mia 2", "Mia 3", "Mia 1"]),
        ([("Νίκος", ""), ("ΝΙΚΟΣ", "")], ["Νίκος 1", "ΝΙΚΟΣ 2"]),
        ([("ANNA", ""), ("ΑΝΝΑ", ""), ("𝐀nna", "")], ["ANNA 1", "ΑΝΝΑ 2", "𝐀nna 3"]),
        ([("\u3164", "Kim"), ("\u200b", ""), ("", "")], ["Kim", "👤 1", "👤 2"]),
        ([("שרה", ""), ("שרה", "")], ["\u2068שרה 1\u2069", "\u2068שרה 2\u2069"]),
        ([("a" * 20 + "x", ""), ("a" * 20 + "y", "")], ["a" * 13 + "… 1", "a" * 13 + "… 2"]),
    ],
)
def test_people_are_told_apart(people, names):
    assert tell_apart(people) == names


def test_changing_a_result_does_not_change_the_next():
    tell_apart([("Mia", "")]).clear()
    assert tell_apart([("Mia", "")]) == ["Mia"]


def test_any_names_come_out_distinct_short_and_contained():
    random = Random(1)
    pieces = [*"aA1 ./@\n\u202e\u2068\u2069\u200d\u0301\u3164שß\u1100", *EMOJI]

    def name():
        return "".join(random.choices(pieces, k=random.choice([0, 1, 1, 2, 64])))

    for _ in range(200):
        firsts = [name() for _ in range(3)]
        names = tell_apart([(random.choice(firsts), name()) for _ in range(8)])
        assert len(set(names)) == 8
        for shown in names:
            assert 0 < len(shown.encode("utf-16-le")) // 2 <= 48
            inner = shown[1:-1] if "ש" in shown else shown
            assert not set(inner) & set("\n\u202e\u2068\u2069/@")
            assert unicodedata.category(inner[0])[0] in "LNPS"


@pytest.mark.parametrize("name", [lambda n: "Alex", lambda n: f"{'Alexandra' * 2}{n}"])
def test_a_thousand_equal_names_are_each_tried_once(name, monkeypatch):
    tried, with_suffix = [], names_module._with_suffix
    monkeypatch.setattr(
        names_module, "_with_suffix", lambda *parts: tried.append(parts) or with_suffix(*parts)
    )

    assert len(set(tell_apart([(name(n), "") for n in range(1000)]))) == 1000
    assert len(tried) == 1000
