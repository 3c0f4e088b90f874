import pytest

from core.cards import parse_ranks
from tests.actions.memory import ID, Memory
from tests.club import HOUR, MINUTE
from tgbot.actions.actor import Actor
from tgbot.actions.play import plans
from tgbot.actions.refusal import Refusal

RIVAL = "4c 4d 4s 8c Kc / Ac"


def after_one_planned_turn(holds, order, stock, rival=RIVAL):
    """Seat 1 has played the first rank of its plan on a 4, and drawn."""
    game = Memory([rival, holds], stock=stock)
    game.plan(1, order)
    game.move(0, "play 4")
    return game


def test_a_plan_goes_on_into_the_face_up_cards():
    game = Memory(["4c 6c 9c Jc Jd", "5h / 8h Qh / 4h"])
    game.plan(1, "58Q")

    for rank in "469":
        game.move(0, f"play {rank}")

    assert [(move, by) for seat, move, by in game.moves if seat] == [
        ("play 5", "plan"),
        ("play 8", "plan"),
        ("play Q", "plan"),
    ]


def test_a_new_rank_that_is_suggested_first_asks_and_the_answer_takes_it_in():
    game = after_one_planned_turn("5h 2h 2d", "52", stock="9h Jh")
    game.move(0, "play 8")
    assert game.asked == [1]

    game.move(1, "play 2")

    plan = game.table.seats[1].lasting_plan
    assert plan.order.index(*parse_ranks("9")) < plan.order.index(*parse_ranks("2"))
    assert list(plan.new) == list(parse_ranks("J"))


@pytest.mark.parametrize(("drawn", "played"), [("2d", "play 9"), ("6h", "play 9")], ids=["dearer", "unfit"])
def test_a_new_rank_that_is_dearer_or_does_not_fit_asks_nothing(drawn, played):
    game = after_one_planned_turn("5h 9h 2h", "592", stock=drawn)

    game.move(0, "play 8")

    assert game.moves[-1] == (1, played, "plan")


def test_one_tap_takes_the_new_ranks_in():
    game = after_one_planned_turn("5h 2h 2d", "52", stock="9h Jh")

    game.run(plans.amend, Actor(2), ID, game.table.seats[1].token)
    game.move(0, "play 8")

    assert game.moves[-1] == (1, "play 9", "plan")


def test_a_rank_that_was_played_and_comes_back_keeps_its_place():
    game = Memory(["4c 2c 2d Kc Ac Ad", "5h 9h 9d 3h"], stock="5d 3d", profiles={0: {"asking": "ask"}})
    game.plan(1, "593")

    for rank in "422":
        game.move(0, f"play {rank}")

    assert [move for _, move, by in game.moves if by == "plan"] == ["play 5", "play 99", "play 5"]


def test_a_plan_of_cards_that_are_not_held_is_refused():
    game = Memory([RIVAL, "5h 9h"])

    with pytest.raises(Refusal, match="illegal_move"):
        game.plan(1, "5K")


def test_a_plan_asks_when_the_next_player_has_one_card_left():
    game = Memory(["4c Kc", "5h 9h"])
    game.plan(1, "59")

    game.move(0, "play 4")

    assert game.asked == [1]


@pytest.mark.parametrize(("asking", "asked"), [("forced", 0), ("ask", 1)])
def test_with_no_choice_the_level_decides(asking, asked):
    game = Memory(["Kc Ac Ad", "5h 9h"], profiles={0: {"asking": "ask"}, 1: {"asking": asking}})
    game.plan(1, "59")

    game.move(0, "play K")

    assert game.asked == [asked]


@pytest.mark.parametrize(("clock", "least", "most"), [(6 * HOUR, 45, 75), (None, 45, 75), (HOUR, 18, 30)])
def test_a_plan_waits_about_an_hour_and_less_than_half_the_clock(clock, least, most):
    waits = []
    for seed in range(20):
        game = Memory([RIVAL, "5h 9h"], clock=clock)
        game.random.seed(seed)
        game.run(plans.start, Actor(2), ID)
        game.move(0, "play 4")
        waits.append((game.table.seats[1].wait.plan_at - game.now) / MINUTE)

    assert least <= min(waits) < max(waits) - 5 < most - 5


def test_a_plan_stops_waiting_when_its_player_falls_asleep():
    game = Memory([RIVAL, "5h 9h"], start="2027-01-11 22:50")
    game.run(plans.start, Actor(2), ID)
    game.move(0, "play 4")

    game.wait(9 * MINUTE)
    assert game.asked == [1]
    game.wait(2 * MINUTE)
    assert game.moves[-1] == (1, "play 5", "plan")


def test_a_newcomer_has_no_plan_and_makes_their_first_three_forced_moves():
    game = Memory(
        ["Kc Kd Ac Ad As Ks", "4h 5h"],
        profiles={0: {"asking": "ask"}, 1: {"newcomer": True}},
        rules={"powers": {}},
    )
    with pytest.raises(Refusal, match="cannot_plan"):
        game.run(plans.start, Actor(2), ID)

    game.move(0, "play K")
    game.wait(HOUR)
    assert game.asked == [1]
    game.move(1, "pickup")
    game.table.seats[1].forced_taps += 2
    game.move(0, "play A")

    assert game.moves[-1] == (1, "pickup", "forced")


@pytest.mark.parametrize(
    ("rules", "holds", "order", "move"),
    [
        ({"across_zones": True}, "9h / 9d 9s Kh", "9K", "play 999"),
        ({"finish_on_wild": False}, "2h 2d", "2", "play 2"),
        ({"powers": {"6": ["attack"]}}, "2h 6h 9h", "296", "play 6"),
        ({"powers": {"6": ["lower"]}, "lower_strict": True}, "5h 6h 9h", "659", "play 5"),
    ],
)
def test_a_plan_follows_the_house_rules(rules, holds, order, move):
    game = Memory(["6c Ac Ad As", holds], rules=rules, profiles={0: {"asking": "ask"}})
    game.plan(1, order)

    game.move(0, "play 6")

    assert game.moves[1] == (1, move, "plan")


def test_a_plan_does_not_go_out_on_a_wild_card_where_that_is_barred():
    game = Memory(["6c Ac Ad As", "2h"], rules={"finish_on_wild": False})
    game.plan(1, "2")

    game.move(0, "play 6")

    assert game.moves[1] == (1, "pickup", "forced")
