"""Records of stacking games that the first release let run past today's stalemate."""

import json

import pytest

from core.engine import IllegalMove
from core.events import Ended
from core.record import Record, read_record, replay, write_record
from tests.core.notation import document

# The second 4 goes on the table and comes back to the hand, which the first release took for progress.
LOOP = ["0 stack 4", "0 play 4", "1 pickup", "1 play 4", "0 pickup"]
NAMES = {"players": ["Mia", "Ken"]}


def game(moves, **keys):
    rules = {"rules": "pub", "stacking": True, "after_pickup": "same"}
    return {**document("4h / 4d / 2c", "9h Kh // 2d", moves=moves, **rules), **keys}


def read(moves, **keys):
    return read_record(json.dumps(game(moves, **keys)).encode())


def phases(record):
    return [position.phase for position, _ in replay(record)]


def test_a_loop_through_the_face_up_cards_ends_after_100_moves():
    assert phases(read(LOOP * 20)) == ["play"] * 99 + ["over"]


@pytest.mark.parametrize("keys", [{}, {**NAMES, "stalemate_rule": 2}])
def test_a_move_after_that_end_is_illegal(keys):
    with pytest.raises(IllegalMove, match=r"move 101 .* the game is over"):
        phases(read(LOOP * 21, **keys))


@pytest.mark.parametrize("keys", [{}, NAMES])
def test_a_game_that_the_first_release_played_on_replays_to_its_own_end_and_no_further(keys):
    moves = [*LOOP * 30, "1 resign"]
    assert phases(read(moves, **keys)) == ["play"] * 150 + ["over"]
    with pytest.raises(IllegalMove, match=r"move 152 .* the game is over"):
        phases(read([*moves, "0 play 4"], **keys))


def test_the_first_releases_own_stalemate_still_ends_its_records():
    moves = [*LOOP * 30, *["0 play 4", "1 pickup", "1 play 4", "0 pickup"] * 25]
    with pytest.raises(IllegalMove, match=r"move 248 .* the game is over"):
        phases(read(moves, **NAMES))


def test_a_game_that_spanned_the_upgrade_ends_in_its_stalemate_and_survives_writing():
    record = read_record(write_record(read(LOOP * 30, **NAMES)).encode())
    assert list(replay(record))[-1][1][-1] == Ended((0, 1), stalemate=True)


def test_a_record_written_today_gets_no_leniency():
    played = read(LOOP * 20)
    written = json.loads(write_record(Record(played.start, played.moves, NAMES)))
    written["moves"].append(LOOP[0])
    with pytest.raises(IllegalMove, match="move 101"):
        phases(read_record(json.dumps(written).encode()))
