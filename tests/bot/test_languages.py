"""Every language, as its speakers meet it."""

import pytest

from tests.club import DAY, HOUR, at, table_of
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.spelling import folded
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.rules import PRESET_NAMES
from tgbot.wording.times import plain_moment


@pytest.mark.parametrize(
    ("sent", "code"), [("pt", "pt_BR"), ("pt-br", "pt_BR"), ("es-419", "es"), ("", "en")]
)
def test_telegrams_code_finds_the_closest_language(sent, code):
    assert language(sent).code == code


def test_russian_has_three_plurals():
    cards = [language("ru").plural("{n} card", "{n} cards", n) for n in (1, 2, 5, 11, 21, 22)]

    assert cards == ["1 карта", "2 карты", "5 карт", "11 карт", "21 карта", "22 карты"]


def test_a_date_is_written_as_its_reader_would():
    noon = at("2027-03-11 12:00")

    dates = [plain_moment(language(code), noon, noon - 9 * DAY, "UTC") for code in ("en", "de")]

    assert dates == ["11 Mar 12:00", "11. März 12:00"]


def test_no_name_of_rules_or_of_a_level_means_something_else_in_another_language():
    meanings = {}
    for english in [*PRESET_NAMES.values(), *LEVEL_NAMES.values()]:
        for name in (language(code)(english) for code in LANGUAGES):
            assert meanings.setdefault(folded(name), english) == english
            assert not read_lengths(name)


@pytest.mark.parametrize("typed", ["пятерки 4ч", "Fünfer 4 Stunden", "cincos cuatro horas"])
async def test_rules_and_a_clock_can_be_typed_in_any_language(club, typed):
    (ann,) = await club.people(1)

    await club.say(ann, f"/new {typed}")

    table = await club.table(table_of(ann.chat.find(button="Deal")))
    assert (table.terms.rules_to_deal.preset, table.clock) == ("fives", 4 * HOUR)
