from functools import partial
from random import Random

import pytest

from core.cards import RANK_LETTERS, parse_cards, ranks_of
from core.computer.hard import HORIZON, hard
from core.computer.levels import LEVELS, choose, suggest_plan
from core.computer.match import play_match
from core.engine import apply
from core.events import Missed, PickedUp
from core.moves import Ready
from core.position import deal
from core.presets import PRESETS
from core.record import replay
from core.rules import STALEMATE
from core.view import view
from tests.core.notation import after, cards, position, table
from tests.core.random_play import house_rules, random_game, redealt, rules_named

thinkers = pytest.mark.parametrize("level", ["normal", "hard"])


def move(level, at, history=(), seed=0):
    return choose(level, view(at, at.to_act[0]), history, seed)


def hasty(level, seen, history, seed, playouts=8):
    """`choose`, but with a search short enough for whole games."""
    return (
        hard(seen, history, Random(seed), playouts) if level == "hard" else choose(level, seen, history, seed)
    )


@pytest.mark.parametrize("name", [*PRESETS, "house"])
def test_all_levels_finish_games_under_any_rules(name):
    random, quick = Random(name), partial(hasty, playouts=2)
    for players in [2, 2, 3, 4, 6, 8] if name == "house" else [3, 6]:
        levels = (LEVELS[::-1] * 3)[:players]
        _, end = play_match(rules_named(name, random), levels, 0, random.randrange(99), quick)
        assert sorted(end.places) == list(range(players))


@pytest.mark.parametrize("level", LEVELS)
def test_the_move_stays_the_same_when_the_unseen_cards_are_redealt(level):
    random, choices = Random(5), []
    for name in ("sevens", "fives", "house"):
        history = []
        for *_, now, events in random_game(deal(rules_named(name, random), 3, random), random):
            history = history + events
            if now.phase == "play" and len(now.stock) <= HORIZON and len(view(now, now.turn).legal) > 2:
                choices.append((now, history))
    for now, history in random.sample(choices, 5):
        taken = b"".join(event.pile for event in history if isinstance(event, PickedUp | Missed))
        other = redealt(now, random, now.turn, keep=taken)
        assert other != now
        real, twin = (hasty(level, view(at, at.turn), history, 7, playouts=60) for at in (now, other))
        assert real == twin


@pytest.mark.parametrize("level", LEVELS)
def test_the_swap_takes_no_more_steps_than_there_are_face_up_cards(level):
    random = Random(6)
    for seed in range(100):
        now = deal(house_rules(random), 2, random)
        for _ in range(now.rules.deal + 1):
            if (step := move(level, now, seed=seed)) != Ready():
                now, _ = apply(now, 0, step)
        assert step == Ready()


@pytest.mark.parametrize("level", LEVELS)
def test_there_is_no_move_for_a_seat_that_the_game_is_not_waiting_for(level):
    with pytest.raises(ValueError, match="not waiting"):
        choose(level, view(table("4h"), 1), [], 0)


def test_normal_lays_a_pair_face_up_rather_than_a_slightly_dearer_card():
    now = table("Kh Kd 4h / Ac 5h Th", turn=None)
    while not now.ready:
        now = after(now, f"0 {move('normal', now)}")
    assert cards(now) == "4h 5h Ac / Th Kh Kd /"


@thinkers
@pytest.mark.parametrize(
    ("mine", "theirs", "details", "block"),
    [
        ("5h 6h Kh", "/ 9h", {"pile": "4h"}, "play K"),
        ("5h 6h Kh", "/ 9h", {}, "play K"),
        ("5h 7h Jh", "/ Ah", {"pile": "4h"}, "play 7"),
        ("5h 8h Jh", "/ Ah", {"pile": "4h", "rules": "pub", "powers": {"8": ["lower"]}}, "play 8"),
    ],
)
def test_it_blocks_a_player_about_to_go_out(level, mine, theirs, details, block):
    assert str(move(level, position(mine, theirs, **details))) == block


@thinkers
def test_it_goes_out_when_it_can(level):
    assert str(move(level, position("2h 2d", "/ 3h", pile="Kh"))) == "play 22"


def test_normal_keeps_wild_cards_for_need():
    assert str(move("normal", table("2h 9h Th / Kh / 4h", pile="8h"))) == "play 9"
    assert str(move("normal", table("2h 6h Th / Kh / 4h", pile="8h"))) == "play 2"


def test_normal_stacks_plain_cards_and_keeps_wild_ones():
    assert str(move("normal", table("4h Kh Kd / Kc", stacking=True))) == "stack KK"
    assert str(move("normal", table("2h 4h / 2c", stacking=True))) == "play 4"


@pytest.mark.parametrize(("theirs", "block"), [("Ah", "play 7"), ("6d", "play K")])
def test_hard_blocks_a_card_that_it_saw_picked_up(theirs, block):
    history = [PickedUp(1, parse_cards(theirs))]
    assert str(move("hard", position("7h Kh", theirs), history)) == block


@thinkers
def test_it_takes_a_move_that_makes_progress_rather_than_loop(level):
    looping = position("4h 6h Th / 4d / 4s", "9h Jh / Qh / Ah", pile="3h")._replace(idle=60)
    assert str(move(level, looping)) == "play T"


@thinkers
@pytest.mark.parametrize("number", [996, 1164, 1404, 1796])
def test_it_breaks_a_loop_that_easy_plays_into_a_stalemate(level, number):
    record, end = play_match(PRESETS["fives"], ["easy"] * 4, 0, number)
    assert end.idle == STALEMATE
    steps = list(replay(record))[:-40]
    now, history = steps[-1][0], [event for _, events in steps for event in events]
    me = now.turn
    while now.idle and now.phase == "play":
        now, events = apply(now, now.turn, move(level if now.turn == me else "easy", now, history))
        history += events
    assert now.idle == 0


def test_a_plan_orders_the_ranks_in_hand_with_the_wild_ones_last():
    def plan(mine):
        return "".join(RANK_LETTERS[rank] for rank in suggest_plan(view(table(mine, turn=1, pile="Ac"), 0)))

    assert plan("2h 6h 6d 9h Th Kh / 4h / 5h") == "69K2T"
    assert plan("/ 2h 9h / 5h") == "92"
    assert plan("// 5h") == ""


def test_a_plan_has_each_rank_once_in_any_game():
    random = Random(8)
    for _ in range(10):
        for now, *_ in random_game(deal(house_rules(random), 3, random), random):
            seen = view(now, random.randrange(3))
            assert sorted(suggest_plan(seen)) == sorted(set(ranks_of(seen.hand or seen.up)))


def test_normal_beats_easy():
    matches = [play_match(PRESETS["sevens"], ["normal", "easy"], 0, number) for number in range(400)]
    assert sum(record.extras["players"][end.places[0]] == "normal" for record, end in matches) > 220
