"""Burns, and the powers that decide who moves next."""

import pytest

from core.events import Burned, Reversed, Skipped
from tests.core.notation import after, legal, story, table


def test_a_ten_burns_the_pile_and_its_player_leads():
    position, events = story(table("4h Th", pile="9h Kh"), "play T")
    assert (position.pile, position.turn) == (b"", 0)
    assert (len(events[1].cards), events[1].four_of_a_kind) == (3, False)


@pytest.mark.parametrize(
    ("pile", "move", "burns_under"),
    [
        ("4h", "play 9999", {"together", "run", "through_invisible"}),
        ("4h 9h 9d", "play 99", {"run", "through_invisible"}),
        ("9h 3h 9d 3d", "play 99", {"through_invisible"}),
        ("9h 2h 9d", "play 99", set()),
        ("4h 9h", "play 99", set()),
        ("3h 3d 3s", "play 3", {"run", "through_invisible"}),
        ("3h 3d 3s", "play 9", set()),
    ],
)
@pytest.mark.parametrize("four", ["together", "run", "through_invisible"])
def test_four_of_a_kind(pile, move, burns_under, four):
    position = after(table("3c 9h 9d 9s 9c Kh", pile=pile, four=four, packs=2), move)
    assert (position.pile == b"", position.turn) == ((True, 0) if four in burns_under else (False, 1))


def test_a_joker_reverses_once_however_many_and_leaves_the_card_to_beat():
    position, events = story(table("4h X X", pile="Qc", jokers=True), "play XX")
    assert (position.turn, position.direction, events[1:]) == (2, -1, [Reversed(-1)])
    assert legal(position) == "play Q"


def test_a_lower_card_keeps_the_direction():
    position = after(table("4h 7h"), "play 7")
    assert (position.turn, position.direction) == (1, 1)


@pytest.mark.parametrize(
    ("others", "move", "skipped", "turn"),
    [(3, "play 8", (1,), 2), (3, "play 88", (1, 2), 3), (2, "play 888", (1, 2), 0), (1, "play 88", (1,), 0)],
)
def test_each_skip_card_skips_one_player_and_at_most_all_the_others(others, move, skipped, turn):
    position, events = story(table("8h 8d 8s Kh", others, rules="pub"), move)
    assert (events[1], position.turn) == (Skipped(skipped), turn)


def test_only_players_still_in_are_skipped():
    assert after(table("8h Kh", 3, rules="pub"), "1 resign", "play 8").turn == 3


def test_a_last_card_still_skips():
    assert after(table("8h", rules="pub"), "play 8").turn == 2
    assert after(table("8h 8d 8s", rules="pub"), "play 888").turn == 1


def test_reverse_acts_before_skip():
    _, events = story(table("8h Kh", 3, powers={"8": ["skip", "reverse"]}), "play 8")
    assert events[1:] == [Reversed(-1), Skipped((3,))]


def test_a_burn_overrides_reverse_and_skip():
    position, events = story(table("8h 8d 8s 8c Kh", powers={"8": ["skip", "reverse"]}), "play 8888")
    assert (position.turn, position.direction, [type(event) for event in events[1:]]) == (0, 1, [Burned])


def test_again_makes_the_same_player_play_on_that_card():
    position = after(table("4h 9h Kh", powers={"9": ["again"]}), "play 9")
    assert (position.turn, legal(position)) == (0, "play K")


@pytest.mark.parametrize("last", ["T", "9"])
def test_going_out_on_a_burn_or_an_again_passes_the_turn(last):
    position = after(table(f"{last}h", rules="fives", powers={"9": ["again"]}), f"play {last}")
    assert (position.out, position.turn) == ((0,), 1)
