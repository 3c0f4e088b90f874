"""The computer players under the house rules that change what can be played."""

import pytest

from core.board import Board
from core.computer.levels import LEVELS, choose
from core.computer.lowest import snap
from core.computer.match import play_match
from core.computer.playout import make_snap
from core.events import Snapped
from core.presets import read_rules
from core.record import replay
from core.snaps import all_snaps
from core.view import view
from tests.core.notation import position, table

ATTACK = {"3": ["wild", "attack"]}


def move(level, at):
    return str(choose(level, view(at, at.turn), [], 0))


@pytest.mark.parametrize("level", LEVELS)
def test_it_goes_out_across_the_zones(level):
    assert move(level, position("9h / 9d 9s", "/ Kh", across_zones=True)) == "play 999"


@pytest.mark.parametrize("level", LEVELS)
def test_it_answers_an_attack_with_an_attack(level):
    assert move(level, table("2h 3h Ac", pile="Kh 3d", powers=ATTACK)) == "play 3"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_attacks_a_player_whose_last_card_is_wild(level):
    assert move(level, position("3h 9h Kh", "/ 2h", pile="4h", powers=ATTACK)) == "play 3"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_spends_a_wild_card_that_could_not_go_out(level):
    seats = "2h Ah", "/ 4h Ad / 8d"
    assert move(level, position(*seats, pile="9h", finish_on_wild=False)) == "play 2"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_blocks_with_a_strictly_lower_card(level):
    assert move(level, position("5h 7h 6h", "/ 7d", rules="pub", lower_strict=True)) == "play 7"


@pytest.mark.parametrize(
    ("hand", "pile", "play"), [("6s 6c Kh", "6h 6d", "play 66"), ("2s 2c Kh", "2h 2d", "None")]
)
def test_it_snaps_plain_cards_and_keeps_wild_ones(hand, pile, play):
    at = position("9h", hand, pile=pile, snap=True)
    assert view(at, 1).snaps
    assert str(snap(view(at, 1))) == play


def test_matches_make_every_plain_snap_at_once_and_playouts_make_the_same():
    rules, snaps = read_rules({"snap": True, "packs": 2, "across_zones": True}), 0
    record, _ = play_match(rules, ["easy"] * 5, 0, 0)
    before = record.start
    for after, events in replay(record):
        if before.phase == "play":
            due = [seat for seat, play in all_snaps(before) if "wild" not in rules.powers[play.rank]]
            assert [event.seat for event in events if isinstance(event, Snapped)] == due[:1]
            make_snap(Board(before, made := []))
            assert made == (events[: len(made)] if due else [])
            assert bool(made) == bool(due)
            snaps += bool(due)
        before = after
    assert snaps
