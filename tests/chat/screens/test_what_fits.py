"""The first line of a prompt, under each rule that changes what fits."""

import pytest

from core.cards import in_order, parse_cards, parse_rank
from core.position import Position, Seat
from core.presets import PRESETS
from core.view import view
from tgbot.chat.screens.play.private import task
from tgbot.wording.language import language

SEVENS = PRESETS["sevens"]
ATTACK = SEVENS.with_powers(parse_rank("3"), "wild", "attack")
STRICT = SEVENS.with_option("lower_strict", True).with_powers(parse_rank("7"), "lower")
NO_WILD_FINISH = SEVENS.with_option("finish_on_wild", False)


@pytest.mark.parametrize(
    ("rules", "mine", "pile", "expected"),
    [
        (SEVENS, "7h 4h", "Ac", "play A or higher, or 2, 3, 7, 10"),
        (SEVENS, "4h", "Kc 3c", "you need K or higher, or 2, 3, 7, 10, and nothing fits"),
        (SEVENS, "4h", "Kc 2c", "play any card"),
        (SEVENS.with_option("burn_on_lower", False), "4h", "7c", "play 7 or lower"),
        (ATTACK, "3h 2h", "3c", "play 3"),
        (ATTACK, "Ah 2h", "3c", "you need 3, and nothing fits"),
        (STRICT, "7h 4h", "7c", "play lower than 7, or 10"),
        (SEVENS.with_option("lower_strict", True), "7h", "7c", "play 7 or lower, or 10"),
        (NO_WILD_FINISH, "2h", "9c", "you cannot go out on a wild card"),
        (NO_WILD_FINISH, "2h 2d", "9c", "play, but keep one card, as you cannot go out on a wild one"),
        (NO_WILD_FINISH, "2h", "", "play any card"),
        (NO_WILD_FINISH, "2h // 4c", "Qc", "play Q or higher, or 2, 3, 7, 10"),
        (NO_WILD_FINISH, "// 2h", "Qc", "flip, and hope for Q, K, A"),
        (NO_WILD_FINISH, "// 2h 4h", "Qc", "flip, and hope for Q or higher, or 2, 3, 7, 10"),
    ],
)
def test_a_prompt_says_what_fits(rules, mine, pile, expected):
    hand, up, down = (parse_cards(zone) for zone in f"{mine}//".split("/")[:3])
    seats = Seat(in_order(hand), in_order(up), down), Seat(parse_cards("5s"), b"", b"")
    position = Position(rules, seats, b"", parse_cards(pile), "play", 0)

    assert task(language("en"), view(position, 0)) == expected
