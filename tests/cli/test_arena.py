import json

import pytest
from typer.testing import CliRunner

from core.presets import read_rules
from core.record import read_record, replay
from tgbot.cli import app
from tgbot.cli.tournament import interval


def arena(*arguments):
    return CliRunner().invoke(app, ["arena", *map(str, arguments)])


def test_seats_rotate_over_the_same_deals_and_the_score_is_that_of_the_records(tmp_path):
    result = arena(
        "normal", "easy", "easy", "--preset", "fives", "--games", 12, "--records", tmp_path / "new"
    )
    records = [read_record(path.read_bytes()) for path in sorted((tmp_path / "new").glob("*.json"))]
    assert [record.extras["players"].index("normal") for record in records] == [0, 2, 1] * 4
    assert records[0].start == records[1].start == records[2].start != records[3].start
    assert records[0].start.rules.preset == "fives"
    places = [[r.extras["players"][seat] for seat in list(replay(r))[-1][0].places] for r in records]
    for level, row in zip(["normal", "easy"], result.stdout.splitlines()[2:], strict=True):
        words = row.split()
        assert words[0] == level
        assert int(words[2]) == sum(order[0] == level for order in places)
        assert int(words[6]) == sum(order[-1] == level for order in places)
    assert "played 12 of 12" in result.stderr


def test_a_seed_repeats_its_games_and_another_seed_gives_others(tmp_path):
    games = []
    for folder, seed in enumerate([1, 1, 2]):
        arena("normal", "easy", "--games", 1, "--seed", seed, "--records", tmp_path / str(folder))
        games.append(next((tmp_path / str(folder)).iterdir()).read_text())
    assert games[0] == games[1] != games[2]


def test_house_rules_come_from_a_file_or_from_a_record(tmp_path):
    spec = {"preset": "pub", "snap": True, "packs": 2, "powers": {"3": ["wild", "attack"]}}
    (source := tmp_path / "rules.json").write_text(json.dumps(spec))
    for folder in tmp_path / "first", tmp_path / "second":
        result = arena("normal", "easy", "--rules", source, "--games", 1, "--records", folder)
        source = next(folder.iterdir())
        assert read_record(source.read_bytes()).start.rules == read_rules(spec)
        assert result.stdout.startswith("pub with house rules, seed 0")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "rules.json: No such file"),
        ("", [], "rules.json: the file is empty"),
        ("{snap: true}", [], "not JSON"),
        ("[]", [], "must be a JSON object"),
        ('{"snaps": true}', [], "unknown option 'snaps'"),
        ('{"hand": 9}', [], "hand cannot be 9"),
        ('{"powers": {"3": ["attack", "burn"]}}', [], "3 cannot be both"),
        ("{}", ["--preset", "fives"], "not both"),
    ],
)
def test_a_bad_file_of_rules_exits_2_with_the_cause(tmp_path, text, options, cause):
    if text is not None:
        (tmp_path / "rules.json").write_text(text)
    result = arena("easy", "easy", "--rules", tmp_path / "rules.json", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_earlier_records_are_not_overwritten(tmp_path):
    (tmp_path / "sevens-0-2.json").write_text("mine")
    result = arena("easy", "easy", "--games", 2, "--records", tmp_path)
    assert (result.exit_code, (tmp_path / "sevens-0-2.json").read_text()) == (2, "mine")
    assert "already exists" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "2 to 8 levels"),
        (["easy"] * 9, "2 to 8 levels"),
        (["easy", "best"], "unknown level 'best'"),
        (["easy", "easy", "--preset", "eights"], "unknown preset 'eights'"),
        (["easy", "easy", "--games", "0"], "--games"),
    ],
)
def test_a_bad_argument_exits_2_with_the_cause(arguments, cause):
    result = arena(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("successes", "trials", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_intervals_are_wilsons(successes, trials, expected):
    assert interval(successes, trials) == pytest.approx(expected, abs=1e-4)
