"""Every language, as its speakers meet it."""

import unicodedata

import pytest

from tests.club import DAY, HOUR, at, button_for, table_of
from tgbot.chat.handlers.rules.typed import folded
from tgbot.chat.screens.pictures.fonts import font
from tgbot.timezones.durations import read_lengths
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.rules import PRESET_NAMES
from tgbot.wording.times import plain_moment

# In points, on a phone 360 wide with Android's font: a row, what each button loses to its margins, an emoji.
ROW, MARGINS, EMOJI = 340, 12, 17


def width(label):
    signs = [each for each in label if unicodedata.category(each) == "So"]
    letters = [each for each in label if unicodedata.category(each) not in ("So", "Mn", "Cf")]
    return font(140).getlength("".join(letters)) / 10 + EMOJI * len(signs)


def cut_off(message):
    return {b.text for row in message.buttons for b in row if width(b.text) > ROW / len(row) - MARGINS}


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

    table = await club.table(table_of(ann.chat.find(button="More…")))
    assert (table.terms.rules_to_deal.preset, table.clock) == ("fives", 4 * HOUR)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_buttons_fit_a_phone(club, code):
    _ = language(code)
    ann, _bob = people = [club.telegram.person(name, language_code=code) for name in ("Ann", "Bob")]
    for person in people:
        person.start()
    group = await club.group(people)
    too_wide = set()

    def look():
        for message in [*group.messages, *ann.chat.messages]:
            too_wide.update(cut_off(message))

    async def open_each(message, *labels):
        """Buttons of one screen, each of which opens another in its place."""
        first = {button.text: button.data for row in message.buttons for button in row}
        for label in labels:
            look()
            await club.tap_data(ann, message, first[_(label)])
        look()

    (settings,) = await club.say(ann, "/settings")
    await open_each(settings, "Time zone", "Quiet hours", "Automatic moves", "Language", "Away…")
    await club.say(ann, "/rules")
    await club.press(ann, _("My rule sets…"))
    await open_each(
        ann.chat.find(button=_("Card powers ›")), "Card powers ›", "More options ›", "Rule sets ›"
    )
    for command in ("/away 3d", "/forget", "/help", "/solo", "/new"):
        await club.say(ann, command)
        look()
    lobby = await club.lobby(group, people)
    table_id, deal = table_of(lobby), button_for(lobby, "deal").data
    await open_each(lobby, "🃏 Rules", "⏱ Clock", "🤖 Add bot", "More…")
    await open_each(lobby, "Start by itself…", "Remove someone…")
    await club.tap_data(ann, lobby, deal)
    for command in ("/leave", "/cancel"):
        await club.say(ann, command, group)
    look()
    for seat in ("3c 9d Kh / 4c 4d 4h / 5c 5d 5h", " / / 5c 5d 5h", "Ac / /"):
        await club.rig(table_id, people, seat, "6c 6d / 7c / 8c", pile="Qd")
        look()
    await club.play(table_id, people)
    for command in ("/league", "/history", "/stats"):
        await club.say(ann, command, group)
    look()

    assert group.find(button=_("Rematch"))
    assert sorted(too_wide) == []
