"""The descriptions of powers and options agree with the types and with docs/rules.md.

`UPDATE_DOCS=1 pytest tests/core/test_descriptions.py` rewrites that page's tables.
"""

import json
import os
import re
from dataclasses import fields
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

from core.cards import RANK_LETTERS, RANKS
from core.options import Topic
from core.powers import POWER_DESCRIPTIONS, Power, clash
from core.presets import PRESETS
from core.rules import OPTION_DESCRIPTIONS, OPTIONS, POWERS, Rules

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def code(value):
    return f"`{json.dumps(value)}`"


def table(heading, rows):
    lines = ["| " + " | ".join(row) + " |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def powers_table():
    def excluded(power):
        return ", ".join(f"`{other}`" for other in POWERS if other != power and clash(power, other))

    rows = [(f"`{power}`", told.meaning, excluded(power)) for power, told in POWER_DESCRIPTIONS.items()]
    return table(("Power", "Effect", "Cannot share a rank with"), rows)


def options_tables():
    def rows(topic):
        for name, option in OPTION_DESCRIPTIONS.items():
            for place, choice in enumerate(option.choices if option.topic is topic else ()):
                value = code(choice.value) + " (default)" * (choice.value == option.default)
                yield "" if place else f"`{name}`", value, choice.meaning.format(n=choice.value)

    heading = ("Option", "Value", "Meaning")
    return "\n\n".join(f"### {topic.value}\n\n{table(heading, rows(topic))}" for topic in Topic)


def presets_table():
    def row(label, cell):
        return label, *map(cell, PRESETS.values())

    powers = [
        row(RANK_LETTERS[rank], lambda rules, rank=rank: " ".join(f"`{name}`" for name in rules.powers[rank]))
        for rank in RANKS
        if any(rules.powers[rank] for rules in PRESETS.values())
    ]
    options = [
        row(f"`{name}`", lambda rules, name=name: code(getattr(rules, name)))
        for name, option in OPTION_DESCRIPTIONS.items()
        if any(getattr(rules, name) != option.default for rules in PRESETS.values())
    ]
    return table(row("Rank or option", lambda rules: f"`{rules.preset}`"), powers + options)


@pytest.mark.parametrize(
    ("name", "write"), [("powers", powers_table), ("options", options_tables), ("presets", presets_table)]
)
def test_the_reference_page_has_the_described_rules(name, write):
    page = PAGE.read_text("utf-8")
    shown = re.search(f"<!-- {name} -->\n(.*?)\n<!-- end -->", page, re.DOTALL)
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(page[: shown.start(1)] + write() + page[shown.end(1) :], "utf-8")
    assert shown[1] == write()


def test_every_power_and_option_is_described_with_the_choices_of_its_type():
    assert get_args(Power) == POWERS
    assert [field.name for field in fields(Rules)] == ["preset", "powers", *OPTIONS]
    for field in fields(Rules)[2:]:
        assert field.default in OPTIONS[field.name]
        if get_origin(field.type) is Literal:
            assert get_args(field.type) == OPTIONS[field.name]
