import pytest

from tgbot.chat.screens.language import language
from tgbot.chat.screens.pictures.lettering import drawable, fitted, seat_labels


@pytest.mark.parametrize("name", ["Ελένη Ϊΰς", "Nguyễn", "Жанна", "<b>>_<", "Konstantinos Pa…", "007"])
def test_what_the_font_has_is_kept(name):
    assert drawable(name) == name


def test_what_the_font_lacks_is_dropped_or_replaced():
    names = ["李明 K.", "Mia 🌸", "Mia", "\u2068שרה\u2069", "𝓐𝓷𝓷𝓪", "👤 1", "＠ken"]
    labels = ["Player 1", "Mia (2)", "Mia (3)", "Player 4", "Anna", "Player 6", "@ken"]
    assert seat_labels(names, language("en")) == labels


def test_long_text_is_squeezed_before_it_is_cut_and_keeps_its_end():
    name = "Κωνσταντίνος Π."
    for room, whole in ((400, True), (220, True), (120, False)):
        text, face = fitted(name, 36, True, room)
        assert face.getlength(text) <= room
        assert (text == name) == whole
        assert text.endswith(" Π.")
