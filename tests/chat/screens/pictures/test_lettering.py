import subprocess
import sys

import pytest
from PIL import Image

from tgbot.chat.screens.pictures import fonts
from tgbot.chat.screens.pictures.lettering import Line, drawable, fitted
from tgbot.chat.screens.pictures.name_labels import legend, seat_labels

SARAH = "\u2068שרה\u2069"


@pytest.fixture
def bare_host(monkeypatch):
    monkeypatch.setattr(fonts, "host_fonts", lambda: ())


def needs_font(name):
    missing = not (fonts.can_shape() and any(name in host.path for host in fonts.host_fonts()))
    return pytest.mark.skipif(missing, reason=f"this host lacks the font {name}, or FriBiDi")


def drawn(text):
    image = Image.new("RGB", (300, 60))
    Line(text, 36).draw(image, 0, 45, "white")
    return image


@pytest.mark.parametrize("name", ["Ελένη Ϊΰς", "Nguyễn", "Жанна", "<b>>_<", "Konstantinos Pa…", "007"])
def test_what_the_font_has_is_kept(name, bare_host):
    assert drawable(name) == name


def test_what_no_font_has_gets_a_mark_that_the_legend_explains(bare_host):
    names = ["李明 K.", "Mia 🌸", "Mia", SARAH, "𝓐𝓷𝓷𝓪", "👤 1", "＠ken", "Tom 🎲"]
    assert seat_labels(names) == ["[A]", "Mia [B]", "Mia", "[C]", "Anna", "[D]", "@ken", "Tom"]
    assert legend(names) == f"[A] 李明 K. · [B] Mia 🌸 · [C] {SARAH} · [D] 👤 1"


def test_a_mark_is_never_somebodys_name(bare_host):
    assert seat_labels(["[A]", "李明"]) == ["[A]", "[B]"]


def test_names_that_are_drawn_need_no_legend():
    assert legend(["Mia", "Νίκος"]) == ""


def test_right_to_left_names_get_a_mark_where_they_would_be_drawn_backwards(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    assert seat_labels(["محمد", SARAH]) == ["[A]", "[B]"]


@needs_font("DejaVuSans")
def test_a_font_on_the_host_draws_arabic_from_right_to_left():
    assert seat_labels(["محمد علي", SARAH]) == ["محمد علي", "שרה"]
    last_word = drawn("علي")
    area = last_word.getbbox()
    assert drawn("محمد علي").crop(area) == last_word.crop(area)


@needs_font("NotoColorEmoji")
def test_a_font_on_the_host_draws_emoji_in_colour():
    names = ["🍅", "👨‍👩‍👧 🇬🇷", "Mia ❤️"]
    assert seat_labels(names) == names
    red, green, _ = drawn("🍅").getpixel((20, 35))
    assert red > 2 * green


def test_long_text_is_squeezed_before_it_is_cut_and_keeps_its_end():
    name = "Κωνσταντίνος Π."
    for room, whole in ((400, True), (220, True), (120, False)):
        line = fitted(name, 36, True, room)
        assert line.width <= room
        assert (line.text == name) == whole
        assert line.text.endswith(" Π.")


def test_the_font_is_found_without_running_its_package():
    script = f"import sys, {fonts.__name__} as fonts; fonts.font(20); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "PIL" in modules
    assert "fontpkg" not in modules
