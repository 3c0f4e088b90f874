import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(file):
    lines = [line.partition("#")[0].strip() for line in (ROOT / file).read_text().splitlines()]
    for pin in (Requirement(line) for line in lines if line and line != "-r requirements.txt"):
        (version,) = pin.specifier
        assert version.operator == "=="
        yield canonicalize_name(pin.name), version.version


@pytest.mark.parametrize(
    ("needs", "files"),
    [
        (PROJECT["dependencies"], ["requirements.txt"]),
        (PROJECT["optional-dependencies"]["dev"], ["requirements.txt", "requirements-dev.txt"]),
    ],
)
def test_every_dependency_is_pinned_within_its_range(needs, files):
    pinned = dict(pin for file in files for pin in pins(file))
    for need in map(Requirement, needs):
        assert canonicalize_name(need.name) in pinned, f"{need} is missing from {files[-1]}"
        assert pinned[canonicalize_name(need.name)] in need.specifier
