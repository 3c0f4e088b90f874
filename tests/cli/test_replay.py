import json

import pytest
from typer.testing import CliRunner

from core.computer.match import play_match
from core.presets import PRESETS
from core.record import write_record
from tests.core.notation import document
from tgbot.cli import app

GAME = document(
    "4h Kd / 5c / Ts",
    "9h 9d",
    turn=None,
    moves=["0 swap Kd 5c", "0 ready", "1 ready", "0 play 4", "1 play 9", "0 pickup", "1 play 9"],
    stacking=True,
)


@pytest.fixture
def replay(tmp_path):
    def run(*games, options=()):
        paths = [tmp_path / f"{number}.json" for number in range(len(games))]
        for path, game in zip(paths, games, strict=True):
            path.write_text(json.dumps(game))
        return CliRunner().invoke(app, ["replay", *options, *map(str, paths)])

    return run


def test_a_game_reads_as_a_log(replay):
    assert replay({**GAME, "players": ["Mia", "Ken"]}).stdout.splitlines() == [
        "Rules: sevens, stacking true",
        "Mia: hand 4♥ K♦, face up 5♣, face down 10♠",
        "Ken: hand 9♥ 9♦, face up none, face down none",
        "Stock: none",
        "   1. Mia put K♦ face up and took 5♣",
        "   2. Mia is ready",
        "   3. Ken is ready",
        "      Mia starts and must play the 4",
        "   4. Mia played 4♥",
        "   5. Ken played 9♥",
        "   6. Mia picked up 2 cards",
        "   7. Ken played 9♦",
        "      Ken went out in place 1",
        "      Game over. Places, best first: Ken, Mia",
    ]


def test_json_gives_the_start_and_a_line_after_each_move_file_after_file(replay):
    lines = [json.loads(line) for line in replay(GAME, GAME, options=["--json"]).stdout.splitlines()]
    assert [line["phase"] for line in lines] == (["swap"] * 3 + ["play"] * 4 + ["over"]) * 2
    assert lines[5] == {
        "phase": "play",
        "seats": [{"hand": "5c", "up": "Kd", "down": "Ts"}, {"hand": "9d", "up": "", "down": ""}],
        "stock": "",
        "pile": "4h 9h",
        "turn": 0,
        "direction": 1,
        "legal": ["pickup"],
        "snaps": [],
        "places": [],
    }
    assert (lines[7]["turn"], lines[7]["legal"], lines[7]["places"]) == (None, [], [1, 0])


@pytest.mark.parametrize("preset", PRESETS)
def test_whole_games_are_told_to_the_end(replay, preset):
    record, _ = play_match(PRESETS[preset], ["normal", "easy"] * 3, 0, 0)
    result = replay(json.loads(write_record(record)))
    assert result.exit_code == 0
    assert f"{len(record.moves)}. " in result.stdout
    assert "Places, best first: " in result.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("players", "waiting"),
    [(None, "Seat 0, Seat 1"), (["Mia", "Mia"], "Mia (seat 0), Mia (seat 1)"), ([" ", "Ken"], "Seat 0, Ken")],
)
def test_players_are_told_apart(replay, players, waiting):
    assert replay({**GAME, "moves": [], "players": players}).stdout.endswith(f"waiting for {waiting}\n")


def test_control_characters_in_names_do_not_reach_the_terminal(replay):
    result = replay({**GAME, "players": ["\x1b[2J\x9b\x07Μία", "K\r\ne\u202e\ud800n"]})
    assert "Μία is ready" in result.stdout
    assert result.stdout.replace("\n", "").isprintable()
    assert len(result.stdout.splitlines()) == len(replay(GAME).stdout.splitlines())


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_illegal_move_exits_1_with_its_number_and_the_rule(replay, options):
    result = replay({**GAME, "moves": [*GAME["moves"][:5], "0 play 5"]}, options=options)
    assert result.exit_code == 1
    assert "0.json: move 6 (0 play 5) is illegal: that rank does not fit" in result.stderr


def test_an_impossible_record_exits_2_with_the_cause(replay):
    result = replay(GAME, document("4h", "4h"))
    assert result.exit_code == 2
    assert "1.json: the card 4h appears twice" in result.stderr


@pytest.mark.parametrize(("name", "cause"), [("missing.json", "No such file"), (".", "Is a directory")])
def test_a_file_that_cannot_be_opened_exits_2(tmp_path, name, cause):
    result = CliRunner().invoke(app, ["replay", str(tmp_path / name)])
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("game", "code", "cause"),
    [
        (document("4h", "5" * 400_000), 2, "is not a card"),
        (document("4h", "5h", rules="x" * 400_000), 2, "the presets are"),
        (document("4h", "5h", moves=["0 play " + "4" * 400_000]), 1, "must come from the player's hand"),
    ],
)
def test_a_message_quotes_only_a_little_of_a_long_text(replay, game, code, cause):
    result = replay(game)
    assert (result.exit_code, cause in result.stderr) == (code, True)
    assert len(result.stderr) < 700


def test_house_rules_are_told(replay):
    rules = {"snap": True, "follow_up": True, "across_zones": True, "powers": {"4": ["wild", "attack"]}}
    moves = ["0 play 6", "0 play 4", "1 pickup", "0 play KK"]
    game = document("6h 4h Kh / Kd / 2c", "9h", moves=moves, pile="6c 6s", stock="6d", **rules)
    assert replay(game).stdout.splitlines()[5:-1] == [
        "   1. Seat 0 played 6♥, and 6♦ from the refill",
        "      Four of a kind burned 4 cards",
        "   2. Seat 0 played 4♥",
        "   3. Seat 1 picked up 0 cards",
        "      4♥ left the game",
        "   4. Seat 0 played K♥, and K♦ from the face-up cards",
    ]
    game = document("9h", "6h Kh", moves=["1 play 6"], pile="6c 6s 6d", **rules)
    assert "1. Seat 1 snapped, on the turn of Seat 0" in replay(game).stdout
