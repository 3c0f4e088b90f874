import pytest

from core.moves import parse_move
from tests.actions.memory import ID, Memory
from tgbot.actions.actor import Actor
from tgbot.actions.play import automatic, moves
from tgbot.actions.refusal import Refusal

SNAP = {"snap": True, "packs": 2}
SIXES, NONE = "6h 6s 9h Kh", "4h 5h Jh Qh"


def after_two_sixes(*others, rank="6", **table):
    game = Memory([f"{rank}c {rank}d Ac Ad", *others], rules=SNAP, **table)
    game.move(0, f"play {rank * 2}")
    return game


def snap(game, index):
    seat = game.table.seats[index]
    game.run(moves.snap, Actor(seat.user), ID, seat.token, parse_move("play 66"))


def test_in_a_slow_game_the_nearest_seat_snaps_before_any_other_move():
    game = after_two_sixes("8h 9h", NONE, SIXES, SIXES, profiles={1: {"asking": "autopilot"}})

    assert game.moves[1:] == [(3, "play 66", "snap")]
    assert game.asked == [3]


def test_the_setting_passes_the_snap_to_the_next_seat():
    game = after_two_sixes(NONE, SIXES, SIXES, profiles={2: {"auto_snap": False}})

    assert game.moves[1] == (3, "play 66", "snap")


def test_wild_cards_are_never_snapped_for_anyone():
    game = after_two_sixes(NONE, "2h 2s 9h", rank="2")

    assert game.asked == [1]


def test_a_slow_game_takes_no_snap_by_hand():
    game = after_two_sixes(NONE, SIXES, profiles={2: {"auto_snap": False}})

    with pytest.raises(Refusal, match="snap_too_late"):
        snap(game, 2)
    with pytest.raises(Refusal, match="illegal_move"):
        game.move(2, "play 66")


def test_in_a_live_game_the_first_tap_wins_and_the_interrupted_clock_stops():
    game = after_two_sixes(NONE, SIXES, SIXES, clock=60)
    interrupted = game.table.seats[1].token
    game.wait(50)

    snap(game, 3)

    with pytest.raises(Refusal, match="snap_too_late"):
        snap(game, 2)
    assert not moves.is_current(game.table, 1, interrupted)
    game.wait(30)
    assert (game.asked, game.moves[1:]) == ([3], [(3, "play 66", "tap")])


@pytest.mark.parametrize("holds", [SIXES, NONE])
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_in_a_live_game_a_computer_waits_whether_or_not_anyone_could_snap(holds, level):
    game = after_two_sixes("8h 9h Jh", holds, clock=60, computers={1: level})

    game.wait(automatic.SNAP_WINDOW - 0.1)
    assert (len(game.moves), game.searches) == (1, [])
    game.wait(0.2)
    assert len(game.moves) + len(game.searches) == 2


def test_a_computer_snaps_in_a_live_game_only_after_people_have_had_their_chance():
    game = after_two_sixes(NONE, SIXES, clock=60, computers={2: "easy"})
    assert game.asked == [1]

    game.wait(automatic.SNAP_WINDOW)

    assert game.moves[1] == (2, "play 66", "tap")
