import re

import pytest

from tgbot.chat.screens.bot_profile import description, short_description
from tgbot.chat.screens.menus import group_menu, private_menu
from tgbot.wording.language import LANGUAGES, Language, language
from tgbot.wording.refusals import WORDS
from tgbot.wording.text import length
from tools.catalogues import COMPLETE, LOCALES, is_translated, read_catalogue, source_texts, update

TEXTS = source_texts()
UNFINISHED = r"""# Model-written.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\n"

msgid "Deal"
msgstr ""

#, fuzzy
#| msgid "Joined"
msgid "Join"
msgstr "Наугад"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} карта"
msgstr[1] ""
msgstr[2] ""

msgid ""
"Say "
"\"hi\""
msgstr ""
"Скажи\n"
"\"привет\""
"""


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def markup(text):
    """Placeholders, tags and commands, which a translation has to keep."""
    return set(re.findall(r"\{\w*\}|</?\w+>|(?<![\w<])/[a-z]+|[{}<>&]", text))


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def catalogue(request):
    return read_catalogue(LOCALES / f"{request.param}.po")


def translated(catalogue):
    return [message for message in catalogue if message.id and is_translated(message)]


@pytest.mark.parametrize("code", sorted(COMPLETE))
def test_a_complete_catalogue_has_every_text_and_no_other(code):
    catalogue = read_catalogue(LOCALES / f"{code}.po")

    assert {message.id for message in catalogue if message.id} == set(TEXTS), "run `make texts`"
    assert [message.id for message in catalogue if message.id and not is_translated(message)] == []


def test_translations_keep_their_placeholders_tags_and_commands(catalogue):
    for message in translated(catalogue):
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for form in forms(message.string):
            assert markup(form) == markup(forms(message.id)[-1]), message.id


def test_every_refusal_fits_a_pop_up(catalogue):
    refusals = [message.string for message in translated(catalogue) if message.id in WORDS.values()]

    assert refusals
    assert [text for text in refusals if length(text) + len("a_long_name_" * 3) >= 200] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_menus_and_the_profile_fit_telegram(code):
    assert length(description(language(code))) <= 512
    assert length(short_description(language(code))) <= 120
    for command in [*private_menu(language(code)), *group_menu(language(code))]:
        assert 1 <= length(command["description"]) <= 256


def test_greek_has_its_plurals_and_other_languages_fall_back_to_english():
    cards = [
        language(code).plural("{n} card", "{n} cards", n) for code, n in (("el", 1), ("el-GR", 0), ("xx", 2))
    ]

    assert cards == ["1 φύλλο", "0 φύλλα", "2 cards"]


@pytest.fixture
def unfinished(tmp_path):
    path = tmp_path / "ru.po"
    path.write_text(UNFINISHED, "utf-8")
    return path


def test_a_text_that_is_missing_empty_or_doubtful_is_shown_in_english(unfinished):
    _ = Language("ru", unfinished)

    assert [_("Deal"), _("Join"), _("Leave"), _('Say "hi"')] == ["Deal", "Join", "Leave", 'Скажи\n"привет"']
    assert [_.plural("{n} card", "{n} cards", n) for n in (1, 2, 21)] == ["1 card", "2 cards", "21 cards"]
    assert [_.plural("{n} day", "{n} days", n) for n in (1, 5)] == ["1 day", "5 days"]


def test_an_update_reports_what_is_missing_and_keeps_the_rest(unfinished, capsys):
    texts = ["Deal", "Join", "Leave", ("{n} card", "{n} cards"), 'Say "hi"']

    update(unfinished, {text: {"a.py"} for text in texts})

    report = capsys.readouterr().out.splitlines()
    assert report == ["ru.po: 5 texts, 4 to translate", *(f"  {text!r}" for text in texts[:4])]
    assert unfinished.read_text("utf-8").startswith("# Model-written.\nmsgid")
    assert [message.id for message in translated(read_catalogue(unfinished))] == ['Say "hi"']


def test_each_language_is_named_in_its_own_words():
    assert [language(code).name for code in ("en", "el", "pt", "ru")] == [
        "English",
        "Ελληνικά",
        "Português",
        "Русский",
    ]


def test_russian_has_its_three_plurals():
    cards = [language("ru").plural("{n} card", "{n} cards", n) for n in (21, 3, 11)]

    assert cards == ["21 карта", "3 карты", "11 карт"]
