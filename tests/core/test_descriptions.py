"""The descriptions of powers and options agree with the types and with docs/rules.md.

`UPDATE_DOCS=1 pytest tests/core/test_descriptions.py` rewrites those parts of the page.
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


def powers():
    def line(power):
        later = POWERS[POWERS.index(power) + 1 :]
        excluded = ", ".join(f"`{other}`" for other in later if clash(power, other))
        return f"- `{power}`: {POWER_DESCRIPTIONS[power].meaning}." + f" Never with {excluded}." * bool(
            excluded
        )

    return "\n".join(map(line, POWERS))


def options():
    """A switch is told as it is when changed, and a number once."""

    def row(name, option):
        values = {}
        for choice in option.choices:
            if not (option.is_switch and choice.value == option.default):
                shown = f"**{code(choice.value)}**" if choice.value == option.default else code(choice.value)
                values.setdefault(choice.meaning.format(n="*n*"), []).append(shown)
        return (
            f"| `{name}` | "
            + "<br>".join(f"{', '.join(each)}: {told}" for told, each in values.items())
            + " |"
        )

    described = sorted(OPTION_DESCRIPTIONS.items(), key=lambda each: list(Topic).index(each[1].topic))
    return "\n".join(["| Option | Values |", "|---|---|", *(row(*each) for each in described)])


def presets():
    def line(name, rules):
        ranks = [
            f"{RANK_LETTERS[rank]} `{' '.join(rules.powers[rank])}`"
            for rank in RANKS
            if any(other.powers[rank] != rules.powers[rank] for other in PRESETS.values())
            and rules.powers[rank]
        ]
        changed = [
            f"`{each}={json.dumps(getattr(rules, each))}`"
            for each, option in OPTION_DESCRIPTIONS.items()
            if getattr(rules, each) != option.default
        ]
        return f"- `{name}`: {', '.join(ranks + changed)}"

    shared = (rank for rank in RANKS if all(rules.powers[rank] for rules in PRESETS.values()))
    common = ", ".join(
        f"{RANK_LETTERS[rank]} `{' '.join(PRESETS['classic'].powers[rank])}`" for rank in shared
    )
    return "\n".join([f"- All: {common}", *(line(*each) for each in PRESETS.items())])


@pytest.mark.parametrize("write", [powers, options, presets])
def test_the_reference_page_has_the_described_rules(write):
    page = PAGE.read_text("utf-8")
    shown = re.search(f"<!-- {write.__name__} -->\n(.*?)\n<!-- end -->", page, re.DOTALL)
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
