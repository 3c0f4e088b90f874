import ast
from pathlib import Path

import pytest

import tgbot
from tgbot.chat.buttons.base import ButtonData
from tgbot.chat.handlers.registry import TAPS
from tgbot.chat.handlers.routes import load_handlers
from tgbot.discovery import import_all
from tgbot.wording.refusals import WORDS


class Grown(ButtonData, frozen=True, tag="grown"):
    count: int
    name: str
    added_later: str = "usual"


@pytest.mark.parametrize(
    ("data", "button"),
    [("grown:3:", Grown(3, "")), ("grown:-3:a", Grown(-3, "a")), ("grown:3:a:b:c", Grown(3, "a", "b:c"))],
)
def test_data_and_button_give_each_other_and_a_new_field_spares_old_buttons(data, button):
    assert (button.data, Grown.parse(data)) == (data, button)


@pytest.mark.parametrize("data", ["grown", "grown:3", "grown:three:a", "grown::a"])
def test_data_that_does_not_fit_the_declaration_is_no_button(data):
    assert Grown.parse(data) is None


def test_every_declared_button_has_a_handler():
    def below(base):
        return {each for child in base.__subclasses__() for each in (child, *below(child))}

    load_handlers()
    declared = {b for b in below(ButtonData) if b.__struct_config__.tag and b.__module__.startswith("tgbot")}

    assert declared == {button for button, _ in TAPS.values()}


def test_every_refusal_has_words_and_all_words_are_used():
    def among(nodes, kind):
        return [node for node in nodes if isinstance(node, kind)]

    def texts(nodes):
        return {node.value for node in among(nodes, ast.Constant)}

    paths = [path for path in Path(tgbot.__file__).parent.rglob("*.py") if path.parent.name != "refusals"]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    codes = [call.args[0] for call in among(nodes, ast.Call) if ast.unparse(call.func) == "Refusal"]
    for code in codes:
        codes += [code.body, code.orelse] if isinstance(code, ast.IfExp) else []

    assert texts(codes) <= set(WORDS) <= texts(nodes)


def test_no_two_subjects_have_words_for_one_refusal():
    codes = [code for subject in import_all("tgbot.wording.refusals") for code in subject.WORDS]

    assert len(codes) == len(set(codes)) > 50
