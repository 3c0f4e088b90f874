import json

import pytest
from typer.testing import CliRunner

from tests.core.notation import document
from tgbot.cli import app


@pytest.fixture
def hint(tmp_path):
    def run(game, *options):
        (tmp_path / "game.json").write_text(json.dumps(game))
        return CliRunner().invoke(app, ["hint", str(tmp_path / "game.json"), *options])

    return run


@pytest.mark.parametrize(
    ("options", "move"), [([], "play K"), (["--level", "normal"], "play K"), (["--level", "easy"], "play 5")]
)
def test_it_prints_the_move_of_the_level_for_the_seat_on_turn(hint, options, move):
    assert hint(document("4h / 9h", "5h Kh", moves=["0 play 4"]), *options).stdout == f"{move}\n"


def test_it_says_why_on_standard_error(hint):
    result = hint(document("2h 9h / Kh / 4h", "Jh Qh // Ah", pile="8h"), "--level", "normal")
    assert (result.stdout, result.stderr) == ("play 9\n", "Keeps your 2 for when nothing else fits\n")


def test_it_does_not_give_normals_reason_for_another_move(hint):
    assert hint(document("5h Kh", "/ 9h"), "--level", "easy").stderr == ""


def test_the_seed_decides_what_is_left_to_chance(hint):
    game = document("// 4h 5h 6h", "9h")
    moves = [hint(game, "--seed", str(seed)).stdout for seed in [*range(6)] * 2]
    assert moves[:6] == moves[6:]
    assert len(set(moves)) > 1


def test_in_the_swap_it_speaks_for_the_first_seat_that_is_not_ready(hint):
    assert hint(document("4h / 5h", "Ah / 6h", turn=None, moves=["0 ready"])).stdout == "swap Ah 6h\n"


@pytest.mark.parametrize(
    ("moves", "options", "code", "cause"),
    [
        (["0 play 4"], [], 2, "the game is over"),
        (["0 play 5"], [], 1, "move 1"),
        (["0 sing"], [], 2, "not a move"),
        ([], ["--level", "best"], 2, "best"),
    ],
)
def test_it_says_why_there_is_no_hint(hint, moves, options, code, cause):
    result = hint(document("4h", "9h", moves=moves), *options)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
