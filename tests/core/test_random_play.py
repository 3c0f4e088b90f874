"""What holds in every game: each preset and random house rules, with 2 to 8 players."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random
from typing import get_args

import pytest

from core.cards import RANKS, pack
from core.engine import IllegalMove, apply
from core.events import Burned, Ended, Event, Missed, Played, Resigned, Stacked
from core.legal import legal_moves
from core.moves import Draw, Flip, Pickup, Play, Ready, Stack, Swap
from core.position import deal
from core.presets import PRESETS
from core.record import Record, read_record, replay, write_record
from core.view import view
from tests.core.random_play import random_game, redealt, rules_named

RULE_SETS = [*PRESETS, "house"]
CONCEIVABLE = [
    *(kind(rank, count) for kind in (Play, Stack) for rank in RANKS for count in range(14)),
    *(Flip(index) for index in range(-1, 7)),
    *(Pickup(rank) for rank in (None, *RANKS)),
    Draw(),
    Ready(),
    Swap(0, 1),
]

every_rule_set = pytest.mark.parametrize("name", RULE_SETS)


@cache
def games(name):
    played = []
    for players in range(2, 9):
        for number in range(10 if name == "house" else 2):
            random = Random(f"{name} {players} {number}")
            played.append(list(random_game(deal(rules_named(name, random), players, random), random)))
    return played


def some_steps(name, count):
    return Random(name).sample([step for game in games(name) for step in game], count)


def all_cards(position):
    return b"".join(b"".join(seat) for seat in position.seats) + position.stock + position.pile


@every_rule_set
def test_no_card_appears_or_vanishes(name):
    for game in games(name):
        rules, gone = game[0][0].rules, b""
        whole = sorted(pack(rules.packs, rules.jokers))
        for before, who, _, position, events in game:
            gone += b"".join(event.cards for event in events if isinstance(event, Burned))
            gone += b"".join(before.seats[who]) if Resigned(who) in events else b""
            assert sorted(all_cards(position) + gone) == whole


@every_rule_set
def test_the_seat_on_turn_has_a_move_and_hands_are_full_while_there_is_stock(name):
    for game in games(name):
        for *_, position, _ in game:
            assert bool(legal_moves(position)) == (position.phase == "play")
            if position.stock:
                assert all(
                    len(position.seats[seat].hand) >= position.rules.deal for seat in position.still_in
                )


@every_rule_set
def test_every_game_ends_once_with_a_place_for_everyone(name):
    for game in games(name):
        end = game[-1][3]
        endings = [event for *_, events in game for event in events if isinstance(event, Ended)]
        assert [ending.places for ending in endings] == [end.places]
        assert sorted(end.places) == list(range(len(end.seats)))


@every_rule_set
def test_the_listed_moves_are_exactly_those_that_the_engine_accepts(name):
    for position, *_ in some_steps(name, 1200 if name == "house" else 200):
        if position.phase != "play":
            continue
        accepted = []
        for move in CONCEIVABLE:
            with suppress(IllegalMove):
                apply(position, position.turn, move)
                accepted.append(move)
        assert Counter(accepted) == Counter(legal_moves(position))
        for seat in {-1, *range(len(position.seats) + 1)} - {position.turn}:
            with pytest.raises(IllegalMove):
                apply(position, seat, accepted[0])


@every_rule_set
def test_a_written_record_replays_the_same_game(name):
    for game in games(name):
        record = Record(game[0][0], tuple((who, move) for _, who, move, *_ in game), {"started": 12})
        read = read_record(write_record(record).encode())
        assert read == record
        assert list(replay(read)) == [step[3:] for step in game]


@every_rule_set
def test_a_view_stays_the_same_when_unseen_cards_are_redealt(name):
    random = Random(1)
    for position, *_ in some_steps(name, 300):
        for viewer in (None, *range(len(position.seats))):
            assert view(redealt(position, random, viewer), viewer) == view(position, viewer)


@every_rule_set
def test_events_stay_the_same_when_the_cards_that_a_move_leaves_unseen_are_redealt(name):
    random = Random(2)
    for position, who, move, following, events in some_steps(name, 1000):
        if position.phase == "swap" and following.phase == "play":
            continue  # the rules themselves announce who holds the opening rank
        shown = b"".join(event.cards for event in events if isinstance(event, Played | Stacked))
        shown += bytes(event.card for event in events if isinstance(event, Missed))
        # The mover's own cards decide what is legal, and which suits go.
        assert apply(redealt(position, random, who, keep=shown), who, move)[1] == events


def test_the_random_games_reach_every_kind_of_event():
    happened = {type(event) for game in games("house") for *_, events in game for event in events}
    assert happened == set(get_args(Event))
