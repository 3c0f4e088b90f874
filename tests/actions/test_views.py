from typing import get_args

import pytest

from core.moves import parse_move
from tests.actions.memory import Memory
from tgbot.model.journal import By, Entry
from tgbot.views.table_view import seen_by, table_view


@pytest.mark.parametrize("by", get_args(By))
@pytest.mark.parametrize("reader", [None, 1])
def test_others_learn_only_of_timeouts_and_autopilot(by, reader):
    entry = Entry(0, "swap 4h Kc", by, off_plan=True)

    assert seen_by(entry, reader) == Entry(0, by=by if by in ("timeout", "autopilot") else "tap")
    assert seen_by(entry, 0) == Entry(0, by=by)


def test_a_wait_looks_the_same_whether_or_not_the_move_is_forced():
    games = [Memory(["8c Ac Ad", holds], brisk=True) for holds in ("4h 9h", "9h Kh")]
    for game in games:
        game.move(0, "play 8")

    forced, free = (table_view(game.table, None, game.now) for game in games)

    assert games[0].table.seats[1].wait.move_at
    assert forced.awaited
    assert forced == free


def test_the_flame_on_a_button_does_not_foretell_the_stock():
    game = Memory(["6h 9h Th", "4c 5c"], pile="6c 6d", stock="6s Kh", rules={"follow_up": True})

    assert table_view(game.table, 0, game.now).burning == {parse_move("play T")}
