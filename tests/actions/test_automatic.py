import pytest

from core.computer.lowest import next_swap
from core.moves import Swap
from core.view import view
from tests.actions.memory import ID, Memory
from tests.club import DAY, HOUR, MINUTE, at
from tgbot.actions.actor import Actor
from tgbot.actions.play import moves, turns
from tgbot.model.events import TurnAsked
from tgbot.model.player import Away

NIGHT = "2027-01-12 02:00"
SEATS = ["8c Ac Ad As", "2h 4h 9h 9d Kh"]
AWAKE = {0: {"zone": None, "asking": "ask"}}


@pytest.mark.parametrize(
    ("start", "brisk", "profile", "moved"),
    [
        (NIGHT, True, {}, True),
        (NIGHT, False, {}, False),
        ("2027-01-12 12:00", True, {}, False),
        (NIGHT, True, {"asking": "ask"}, False),
        (NIGHT, True, {"quiet": None}, False),
        (NIGHT, True, {"away": Away(0, at(NIGHT) + DAY, stand_in=False)}, False),
    ],
    ids=["asleep", "not chosen", "by day", "level ask", "no quiet hours", "away"],
)
def test_brisk_makes_a_sleepers_routine_move(start, brisk, profile, moved):
    game = Memory(SEATS, start=start, brisk=brisk, profiles={**AWAKE, 1: profile})

    game.move(0, "play 8")

    assert game.moves[1:] == ([(1, "play 99", "brisk")] if moved else [])


def test_brisk_leaves_wild_cards_to_their_owner():
    game = Memory(["Ac Ad As", "2h Th 4h"], start=NIGHT, brisk=True, profiles=AWAKE)

    game.move(0, "play A")
    game.wait(4 * HOUR)

    assert game.asked == [1]


def test_a_plan_comes_before_brisk_and_brisk_covers_its_doubts():
    game = Memory(["8c 2c Ac Ad", "4h 5h 9h Kh"], start=NIGHT, brisk=True, profiles=AWAKE)
    game.plan(1, "K")

    game.move(0, "play 8")
    game.move(0, "play 2")

    assert game.moves[1::2] == [(1, "play K", "plan"), (1, "play 4", "brisk")]


def test_brisk_moves_when_the_night_begins_but_not_while_the_player_is_up():
    game = Memory(SEATS, start="2027-01-11 22:00", brisk=True, profiles=AWAKE)
    game.move(0, "play 8")
    game.wait_until("2027-01-11 22:55")
    game.be_active(1)

    game.wait_until("2027-01-11 23:09")
    assert game.asked == [1]
    game.wait_until("2027-01-11 23:11")
    assert game.moves[-1] == (1, "play 99", "brisk")


def test_brisk_makes_a_sleeper_ready_with_their_best_cards_up():
    game = Memory(2, start=NIGHT, brisk=True, profiles=AWAKE)
    sleeper = game.table.seat_of(2)

    assert game.table.game.ready == (sleeper,)
    assert not next_swap(view(game.table.game, sleeper))


def test_brisk_does_not_undo_a_players_own_swaps():
    game = Memory(2, start="2027-01-11 22:00", brisk=True)
    hand, up, _ = game.table.game.seats[0]
    game.move(0, str(Swap(hand[0], up[-1])))

    game.wait(2 * HOUR)

    assert [move for seat, move, by in game.moves if seat == 0 and by == "brisk"][:1] == ["ready"]


@pytest.mark.parametrize(("idle", "can_wait"), [(MINUTE, False), (20 * MINUTE, True)])
def test_a_forced_move_rings_for_someone_who_was_active_a_moment_ago(idle, can_wait):
    game = Memory(["8c Ac Ad", "4h 9h"], profiles=AWAKE)
    game.be_active(1)
    game.wait(idle)

    game.move(0, "play 8")

    assert [each.can_wait for each in game.events if isinstance(each, TurnAsked)][-1] == can_wait
    game.wait(15 * MINUTE)
    assert game.moves[-1] == (1, "play 9", "forced")


def test_computers_left_alone_finish_at_once_without_searching():
    game = Memory(3, computers={1: "hard", 2: "hard"}, rules={"preset": "classic", "stacking": True})

    game.run(moves.resign, Actor(1), ID)
    game.wait(0)

    assert game.table.stage == "finished"
    assert not game.searches


def test_computers_that_take_too_long_give_up_to_the_one_with_the_fewest_cards(monkeypatch):
    monkeypatch.setattr(turns, "COMPUTERS_ALONE", 10)
    game = Memory(4, computers=dict.fromkeys([1, 2, 3], "easy"), rules={"preset": "classic"})

    game.run(moves.resign, Actor(1), ID)
    game.wait(0)

    left_at = next(place for place, entry in enumerate(game.journal) if entry.move == "resign")
    assert [entry.announcement or entry.move for entry in game.journal[left_at + 11 :]] == [
        "cut_short",
        "resign",
        "resign",
    ]
    assert game.table.stage == "finished"
