"""Reading records as people write them, and refusing the rest with the cause."""

import json

import pytest

from core.cards import NotationError
from core.moves import parse_move
from core.presets import PRESETS, read_rules, write_rules
from core.record import MAX_BYTES, RecordError, read_record, read_rules_file, write_record
from tests.core.notation import document

GAME = document("Th Td 4s / Kc", "9h // 2d", pile="5c", stock="Ah", moves=["0 play TT"], direction=-1)


def renamed(old, new):
    return {new if key == old else key: value for key, value in GAME.items()}


def read(game):
    return read_record(json.dumps(game).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(encoding):
    text = json.dumps(GAME, indent=2).replace("\n", "\r\n") + "\r\n \r\n"
    assert read_record(text.encode(encoding)) == read(GAME)


@pytest.mark.parametrize("hand", ["10h 10d 4s", "TH TD 4S", "  th,\ttd ,4s\u00a0", "10♥️ 10♦ 4♠"])
@pytest.mark.parametrize("move", [" 0  PLAY tt ", "0 play 10 10"])
def test_cards_and_moves_are_read_as_people_type_them(hand, move):
    details = {"pile": "5c", "stock": "Ah", "moves": [move], "direction": -1, "rules": " Sevens "}
    assert read(document(f"{hand} / Kc", "9h // 2d", **details)) == read(GAME)


def test_a_start_in_mid_play_and_added_keys_survive_writing():
    record = read({**GAME, "players": ["Νίκος", "hard"], "ended": "2026-01-02T03:04:05Z"})
    assert read_record(write_record(record).encode()) == record
    assert record.extras["players"] == ["Νίκος", "hard"]


def test_added_keys_that_only_resemble_ours_are_kept():
    added = {"started": 1, "dealt": 2, "names": [], "notes": "", "result": 0, "ending": "a stalemate"}
    assert read({**GAME, **added}).extras == added


def test_rules_are_read_from_a_file_alone_or_inside_a_record():
    spec = {"preset": "fives", "snap": True}
    for content in (spec, {"rules": spec}, {**GAME, "rules": spec}):
        assert read_rules_file(json.dumps(content).encode()) == read_rules(spec)
    with pytest.raises(RecordError, match='"jokers" belongs inside "rules"'):
        read_rules_file(json.dumps({"rules": spec, "jokers": True}).encode())
    with pytest.raises(RecordError, match="unknown option 'Rules'"):
        read_rules_file(json.dumps({"Rules": spec}).encode())


def test_rules_are_written_as_a_preset_and_what_differs():
    spec = {"preset": "fives", "jokers": True, "powers": {"5": [], "8": ["wild", "invisible", "reverse"]}}
    assert write_rules(read_rules(spec)) == spec
    assert write_rules(PRESETS["pub"]) == {"preset": "pub"}


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ([], "JSON object"),
        ({**GAME, "format": 2}, '"format" must be 1'),
        ({**GAME, "start": None}, '"start" must be'),
        ({**GAME, "start": {**GAME["start"], "stok": "2h"}}, "unknown key 'stok'"),
        ({**GAME, "Moves": []}, "'Moves' would be ignored: write it as \"moves\""),
        (renamed("rules", "Rules"), 'write it as "rules"'),
        (renamed("rules", "rule"), 'write it as "rules"'),
        (renamed("moves", "mvoes"), 'write it as "moves"'),
        (renamed("format", "FORMAT"), 'write it as "format"'),
        ({**GAME, "player": ["Mia", "Ken"]}, 'write it as "players"'),
        ({**GAME, "jokers": True}, '"jokers" belongs inside "rules"'),
        ({**renamed("rules", "notes"), "Preset": "pub"}, '"preset" belongs inside "rules"'),
        ({**GAME, "start": {"seats": GAME["start"]["seats"]}, "turn": 0}, '"turn" belongs inside "start"'),
        ({**GAME, "stalemate_rule": 3}, '"stalemate_rule" must be 2'),
        ({**GAME, "players": ["Mia", "K" * 400_000]}, "name of seat 1 has 400,000 characters"),
        (document("4h", "5h", powers={"T": [], "10": ["skip"]}), "rank T appears twice"),
        ({**GAME, "players": ["Mia"]}, "list of 2 names"),
        ({**GAME, "players": ["Mia", 7]}, "list of 2 names"),
        ({**GAME, "moves": ["play 4"]}, "move 1 must be a seat and a move"),
        ({**GAME, "moves": ["0 ready", "0 play 45"]}, "move 2: .* mixes ranks"),
        (document("4h", "5h", rules="eights"), "unknown preset 'eights'"),
        (document("4h", "5h", speed=1), "unknown option 'speed'"),
        (document("4h", "5h", deal=6), "deal cannot be 6"),
        (document("4h", "5h", packs=True), "packs cannot be True"),
        (document("4h", "5h", powers={"8": "skip"}), "powers must look like"),
        (document("4h", "5h", powers={"1": []}), "not a rank"),
        (document("4h", "5h", powers={"8": ["fly"]}), "unknown power 'fly'"),
        (document("4h", "5h", powers={"8": ["reset", "lower"]}), "both reset and lower"),
        (document("4h", "5h", powers={"8": ["again", "skip"]}), "both skip and again"),
        (document("4h", "5h", powers={"8": ["burn", "reverse"]}), "both burn and reverse"),
        (document("4h", "1h"), "'1h' is not a card"),
        (document("4h", "5h", stock="4h"), "4h appears twice"),
        (document("4h", "X"), "joker"),
        (document("4h"), "seats 2 to 8"),
        (document("4h", ""), "fewer than two"),
        (document("", "4h", "5h"), "seat 0, which is empty"),
        (document("4h", "5h", turn=2), "seat 2"),
        (document("4h", "5h", direction=0), "1 or -1"),
        (document("4h", "5h", pile="6h", turn=None), 'needs a "turn"'),
    ],
)
def test_an_impossible_record_is_refused_with_the_cause(game, cause):
    with pytest.raises(RecordError, match=cause):
        read(game)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b'{"format": 1\n"moves": []}', "line 2", id="comma"),
        pytest.param('{"players": ["Νίκος"]}'.encode("cp1253"), "save it as UTF-8", id="code page"),
        pytest.param(b'{"moves": [], "moves": []}', "'moves' appears twice", id="repeat"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(b" " * (MAX_BYTES + 1), "at most 1 MB", id="large"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(data)


@pytest.mark.parametrize("text", ["", "play", "play 1", "flip", "flip -1", "swap 4h", "pickup KK", "draw 2"])
def test_text_that_is_not_a_move_is_refused(text):
    with pytest.raises(NotationError):
        parse_move(text)


def test_keys_of_ones_own_that_only_resemble_ours_are_allowed():
    record = read_record(json.dumps({**GAME, "played": "2026-01-01", "deal": 3}).encode())

    assert record.extras["played"] == "2026-01-01"
