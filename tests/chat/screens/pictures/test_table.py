from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from core.cards import in_order, pack, parse_cards, parse_ranks
from core.engine import apply
from core.moves import Resign
from core.position import Position, Seat, deal
from core.presets import PRESETS
from core.view import view
from tests.chat.screens.pictures.games import NAMES, opened, play
from tgbot.chat.screens.pictures.table import draw_table
from tgbot.wording.language import language


def picture(position, me=None, names=NAMES, code="en"):
    return draw_table(view(position, me), names[: len(position.seats)], "Friday Club", language(code))


def table(hand="4h 9s", up="Kd Ah 2c", pile="7h", other="5c 5d Jh", down="6h 6d 6s", **changes):
    mine = Seat(in_order(parse_cards(hand)), in_order(parse_cards(up)), parse_cards(down))
    theirs = Seat(parse_cards(other), parse_cards("8h 8d Qs"), parse_cards(down))
    position = Position(PRESETS["sevens"], (mine, theirs, theirs), b"\0\1", parse_cards(pile), "play", 0)
    return position._replace(**changes)


@pytest.mark.parametrize("players", range(2, 9))
def test_every_phase_is_drawn_at_every_table_size(players):
    positions, _ = play(PRESETS["pub"].with_option("deal", 3 + players % 3), players, seed=players)
    middle = positions[len(positions) // 2]
    resigned, _ = apply(middle, middle.turn, Resign())
    pictures = [picture(positions[0], 0), picture(middle, middle.turn, code="el")]
    pictures += [picture(resigned), picture(positions[-1])]
    assert len({opened(png).tobytes() for png in pictures}) == 4


@pytest.mark.parametrize(
    "change",
    [
        {"direction": -1},
        {"turn": 1},
        {"stock": b""},
        {"opening": 2},
        {"pile": "8h"},
        {"up": "Kd Ah X"},
        {"down": "6h 6d"},
        {"hand": "4h 9s 9d"},
    ],
    ids=str,
)
def test_what_the_table_can_see_shows(change):
    assert picture(table(**change)) != picture(table())


def test_secrets_do_not_show():
    assert picture(table(other="2h 3h 4h", down="Ah Ad As"), 0) == picture(table(), 0)
    assert picture(table(hand="Th Ts")) == picture(table())
    assert picture(table(hand="4d 9s"), 0) != picture(table(), 0)


def test_the_card_to_beat_shows_under_any_number_of_invisible_cards():
    assert picture(table(pile="Kh 3h 3d 3s X X 3c")) != picture(table(pile="Kd 3h 3d 3s X X 3c"))
    assert picture(table(pile="3h X")) != picture(table(pile="3d X"))


def test_stacked_face_up_cards_are_counted():
    assert picture(table(up="Kh Kd Ks Ah 2c")) != picture(table(up="Kd Ks Ah Ah 2c"))


@pytest.mark.parametrize("size", [1, 13, 14, 26, 27, 40, 150])
def test_both_ends_of_a_hand_show_at_a_full_table(size):
    position = deal(PRESETS["fives"].with_option("deal", 5), 8, Random(1))
    middle = Random(size).choices(pack(1, False)[4:48], k=size - 1)

    def holding(card):
        mine = position.seats[0]._replace(hand=in_order(bytes(middle) + parse_cards(card)))
        return opened(picture(position._replace(seats=(mine, *position.seats[1:])), 0)).tobytes()

    assert len({holding(card) for card in ("2h", "2s", "Ah", "As")}) == 4


def test_a_name_that_the_font_lacks_is_drawn_as_a_mark(monkeypatch):
    monkeypatch.setattr("tgbot.chat.screens.pictures.fonts.host_fonts", lambda: ())
    assert picture(table(), names=["李明", "Mia 🌸", "Ken"]) == picture(table(), names=["[A]", "Mia", "Ken"])
    assert picture(table(), names=["Νίκος", "Mia", "Ken"]) != picture(table(), names=["Νίκη", "Mia", "Ken"])


def test_threads_draw_the_same_pictures():
    positions = [table(turn=turn) for turn in range(3)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(picture, positions * 2)) == [picture(position) for position in positions] * 2


def test_the_picture_says_what_the_pile_takes_under_house_rules():
    def demand(rules):
        return opened(picture(table(rules=rules, pile="9h"))).crop((0, 480, 900, 550))

    lower = PRESETS["sevens"].with_powers(parse_ranks("9")[0], "lower")
    assert demand(lower) != demand(lower.with_option("lower_strict", True))
