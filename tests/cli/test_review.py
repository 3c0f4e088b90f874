import json
import re

import pytest
from typer.testing import CliRunner

from tests.core.notation import document
from tgbot.cli import app

BLUNDER = document("5h Kh", "/ 9h", pile="4h", moves=["0 play 5", "1 play 9"])


@pytest.fixture
def review(tmp_path):
    def run(game, *options):
        (tmp_path / "game.json").write_text(json.dumps(game))
        return CliRunner().invoke(app, ["review", str(tmp_path / "game.json"), *options])

    return run


def test_it_prints_the_position_both_plays_and_their_chances(review):
    assert re.fullmatch(
        r"Move 1: hand 5♥ K♥; face up none; pile 4♥\n"
        r"  played: play 5 +about 0% to win\n"
        r"  better: play K +about \d+%\n"
        r"  why: +The next player cannot beat it\n",
        review(BLUNDER, "--seat", "0").stdout,
    )


def test_it_says_when_nothing_stands_out(review):
    sound = BLUNDER | {"moves": ["0 play K"]}
    assert review(sound, "--seat", "0").stdout == "Nothing stands out in the play of seat 0.\n"


def test_it_does_not_praise_a_seat_that_had_no_choice(review):
    assert review(BLUNDER, "--seat", "1").stdout == "Seat 1 had no choice to make.\n"


@pytest.mark.parametrize(
    ("moves", "options", "code", "cause"),
    [
        ([], ["--seat", "2"], 2, "the seats are 0 to 1"),
        ([], ["--seat", "-1"], 2, "the seats are 0 to 1"),
        ([], [], 2, "--seat"),
        (["0 play 6"], ["--seat", "0"], 1, "move 1"),
    ],
)
def test_it_says_why_there_is_no_review(review, moves, options, code, cause):
    result = review(BLUNDER | {"moves": moves}, *options)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
