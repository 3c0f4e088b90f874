import pytest

from tests.actions.memory import ID, Memory
from tests.club import HOUR, MINUTE, at
from tgbot.actions.actor import Actor
from tgbot.actions.play import absence
from tgbot.actions.timers import run_timers
from tgbot.chat.state.tables import SeatChat, answer_stale_tap
from tgbot.model.events import RemindersDue

SEATS = ["4h 5h 6h 8h 9h / Qh", "4c 5c 6c 8c 9c / Qc"]


@pytest.mark.parametrize(
    ("start", "clock", "expires"),
    [
        ("11 16:59", 6 * HOUR, "11 22:59"),
        ("11 17:01", 6 * HOUR, "12 09:00"),
        ("11 19:00", 6 * HOUR, "12 10:00"),
        ("11 22:01", HOUR, "12 08:30"),
    ],
)
def test_a_morning_leaves_time_to_answer(start, clock, expires):
    game = Memory(SEATS, start=f"2027-01-{start}", clock=clock)

    game.wait(at(f"2027-01-{expires}") - game.now - 1)
    assert not game.moves
    game.wait(2)
    assert game.moves[0][2] == "timeout"


def test_an_outage_in_the_morning_gives_that_time_back_too():
    game = Memory(SEATS, start="2027-01-11 17:01")
    game.wait_until("2027-01-12 08:10")

    game.down.append((game.now, game.now + 2 * HOUR))
    game.now += 2 * HOUR
    game.run(run_timers, game.table.key)

    assert game.table.seats[0].wait.expires == pytest.approx(at("2027-01-12 11:00"))


def test_a_reminder_just_after_the_morning_ring_is_part_of_it():
    game = Memory(SEATS, start="2027-01-11 18:15")
    serial = SeatChat.of(game.table.seats[0]).serial

    game.wait_until("2027-01-12 09:00")

    assert [(each.user, each.is_morning) for each in game.events if isinstance(each, RemindersDue)] == [
        (1, True)
    ]
    assert SeatChat.of(game.table.seats[0]).serial == serial


def test_a_live_table_times_out_who_was_rung_and_pauses_for_who_was_not():
    game = Memory(SEATS, start="2027-01-11 22:40", clock=45 * MINUTE)

    game.wait_until("2027-01-12 12:00")

    assert [(seat, by) for seat, _, by in game.moves] == [(0, "timeout")]
    assert game.table.paused


def test_a_live_clock_runs_at_night_while_somebody_is_up():
    game = Memory(SEATS, start="2027-01-12 02:00", clock=60, profiles={1: {"zone": "UTC+09:00"}})

    game.wait(61)

    assert game.moves[0][::2] == (0, "timeout")


@pytest.mark.parametrize(
    ("profile", "clock", "outcome"),
    [({"reachable": False}, 6 * HOUR, "unreachable"), ({}, 60, "resting"), ({"quiet": None}, 60, "rung")],
)
def test_a_nudge_reports_a_ring_only_if_there_is_one(profile, clock, outcome):
    game = Memory(SEATS, start="2027-01-12 02:00", clock=clock, profiles={0: profile})

    (result,) = game.run(lambda work: absence.nudge(work, Actor(2), ID))

    assert result.outcome == outcome


def test_a_button_from_a_lost_move_brings_the_awaited_player_their_prompt_once():
    game = Memory(SEATS)
    before = dict(game.documents)
    game.move(0, "play 4")
    game.move(1, "play 4")
    lost = game.table.seats[1].token
    game.documents = before
    serial = SeatChat.of(game.table.seats[0]).serial

    for _ in range(2):
        assert game.run(lambda work: answer_stale_tap(work, work.table(ID), 1, lost))

    assert (SeatChat.of(game.table.seats[0]).serial, SeatChat.of(game.table.seats[0]).reason) == (
        serial + 1,
        "attention",
    )
