import re

import pytest

from tgbot.chat.screens.language import LANGUAGES, language
from tgbot.chat.screens.layout import length
from tgbot.chat.screens.refusals import WORDS
from tools.catalogues import LOCALES, read_catalogue, source_texts

TEXTS = source_texts()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def markup(text):
    """Placeholders, tags and commands, which a translation has to keep."""
    return set(re.findall(r"\{\w*\}|</?\w+>|(?<![\w<])/[a-z]+|[{}<>&]", text))


@pytest.fixture(params=LANGUAGES[1:])
def catalogue(request):
    return read_catalogue(LOCALES / f"{request.param}.po")


def test_a_catalogue_has_every_text_and_no_other(catalogue):
    assert {message.id for message in catalogue if message.id} == set(TEXTS), "run `make texts`"
    assert [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))] == []


def test_translations_keep_their_placeholders_tags_and_commands(catalogue):
    for message in list(catalogue)[1:]:
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for translation in forms(message.string):
            assert markup(translation) == markup(forms(message.id)[-1]), message.id


def test_every_refusal_fits_a_pop_up(catalogue):
    refusals = WORDS.values()

    assert max(length(catalogue[text].string) for text in refusals) + len("a_long_name_" * 3) < 200


def test_greek_has_its_plurals_and_other_languages_fall_back_to_english():
    cards = [
        language(code).plural("{n} card", "{n} cards", n) for code, n in (("el", 1), ("el-GR", 0), ("xx", 2))
    ]

    assert cards == ["1 φύλλο", "0 φύλλα", "2 cards"]
