from random import Random

import pytest

from core.events import Burned, Ended, Missed, PickedUp, Resigned
from core.presets import PRESETS
from tests.chat.screens.pictures.games import NAMES, opened, play, sizes_of
from tgbot.chat.screens.pictures.chart import BIG_PICKUP, draw_chart
from tgbot.wording.language import language

SIZES = [[9, 9], [8, 9], [8, 15], [7, 15]]


def chart(sizes, events, names=NAMES):
    return draw_chart(sizes, events, names[: len(sizes[0])], "Friday Club", language("en"))


def with_event(event):
    return chart(SIZES, [[], [event], []])


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_whole_game_is_drawn_with_its_events(players):
    positions, events = play(PRESETS["fives"], players, seed=1)
    sizes = sizes_of(positions)
    assert opened(chart(sizes, events)) != opened(chart(sizes, [[]] * len(events)))


def test_burns_and_big_pickups_are_marked_in_their_players_lane():
    plain = chart(SIZES, [[], [], []])
    marks = [Burned(0, b"\0", False), Burned(1, b"\0", False), PickedUp(1, bytes(BIG_PICKUP))]
    assert len({plain, *map(with_event, marks)}) == 4
    assert with_event(PickedUp(1, bytes(BIG_PICKUP - 1))) == plain


def test_a_missed_card_counts_in_its_pickup():
    assert with_event(Missed(1, 0, "down", bytes(5))) == with_event(PickedUp(1, bytes(6)))


def test_lanes_are_in_finishing_order():
    swapped = chart([row[::-1] for row in SIZES], [[], [], [Ended((1, 0), False)]], NAMES[1::-1])
    assert swapped == chart(SIZES, [[], [], [Ended((0, 1), False)]])


def test_resigning_on_the_first_move_does_not_look_like_going_out():
    sizes = [[9, 9], [0, 9]]
    assert opened(chart(sizes, [[Resigned(0)]])) != opened(chart(sizes, [[]]))


def test_a_very_long_game_keeps_a_peak_of_one_move():
    random = Random(1)
    sizes = [[random.randint(5, 9), 40] for _ in range(3001)]

    def peaking_at(move):
        return opened(chart([*sizes[:move], [30, 40], *sizes[move + 1 :]], [[]] * 3000))

    assert peaking_at(1003) != peaking_at(2003)


def test_counts_that_do_not_match_the_moves_are_refused():
    with pytest.raises(ValueError, match="before each move and at the end"):
        chart(SIZES, [[]])
