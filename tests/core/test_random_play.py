"""What holds in every game: each preset, and house rules in combination, with 2 to 8 players."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from random import Random
from typing import get_args

import pytest

from core.cards import RANKS, pack, parse_rank, rank_of
from core.engine import IllegalMove, apply
from core.events import Burned, Discarded, Ended, Event, Missed, Played, Resigned, Stacked
from core.legal import legal_moves
from core.moves import Draw, Flip, Pickup, Play, Ready, Stack, Swap
from core.position import deal
from core.presets import PRESETS
from core.record import Record, read_record, replay, write_record
from core.rules import OPTIONS, POWERS
from core.snaps import snaps
from core.view import view
from tests.core.random_play import house_rules, random_game, redealt, rules_named

RULE_SETS = [*PRESETS, "house", "pairs", "variants"]
CONCEIVABLE = [
    *(kind(rank, count) for kind in (Play, Stack) for rank in RANKS for count in range(14)),
    *(Flip(index) for index in range(-1, 7)),
    *(Pickup(rank) for rank in (None, *RANKS)),
    Draw(),
    Ready(),
    Swap(0, 1),
]

every_rule_set = pytest.mark.parametrize("name", RULE_SETS)


def pairs_in(rules):
    """Every pair among the values of the options and the powers in use."""
    powers = [power for power in POWERS if any(power in powers for powers in rules.powers)]
    return set(combinations([*((name, getattr(rules, name)) for name in OPTIONS), *powers], 2))


def every_pair(random):
    """Random rules, kept when they bring a new pair."""
    seen = set()
    for _ in range(600):
        rules = house_rules(random)
        players = random.choice([n for n in range(2, 9) if rules.enough_for(n) == rules])
        if not pairs_in(rules) <= seen:
            seen |= pairs_in(rules)
            yield rules, players


def every_variant(random):
    """Every combination of the rules that change what may be played, and by whom."""
    names = ("lower_strict", "finish_on_wild", "across_zones", "follow_up", "snap", "stacking")
    for attack, *values in product((False, True), *(OPTIONS[name] for name in names)):
        rules = PRESETS["pub"].with_powers(parse_rank("J"), *(["wild", "attack"] if attack else []))
        for name, value in zip(names, values, strict=True):
            rules = rules.with_option(name, value)
        for name in ("opener", "hand", "stock", "four", "draw", "ending"):
            rules = rules.with_option(name, random.choice(OPTIONS[name]))
        yield rules, random.randint(2, 4)


@cache
def games(name):
    if tables := {"pairs": every_pair, "variants": every_variant}.get(name):
        random = Random(name)
        return [list(random_game(deal(*table, random), random)) for table in tables(random)]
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
        start, gone = game[0][0], b""
        whole, packs = sorted(all_cards(start)), pack(start.rules.packs, start.rules.jokers)
        assert whole == sorted(packs) if start.rules.stock == "all" else Counter(whole) <= Counter(packs)
        for before, who, _, position, events in game:
            gone += b"".join(event.cards for event in events if isinstance(event, Burned | Discarded))
            gone += b"".join(before.seats[who]) if Resigned(who) in events else b""
            assert sorted(all_cards(position) + gone) == whole


@every_rule_set
def test_the_seat_on_turn_has_a_move_and_hands_are_full_while_there_is_stock(name):
    for game in games(name):
        for *_, position, _ in game:
            assert bool(legal_moves(position)) == (position.phase == "play")
            if position.stock:
                assert all(
                    len(position.seats[seat].hand) >= position.rules.hand_size for seat in position.still_in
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
    for position, *_ in some_steps(name, 200 if name in PRESETS else 600):
        if position.phase != "play":
            continue
        accepted = []
        for move in CONCEIVABLE:
            with suppress(IllegalMove):
                apply(position, position.turn, move)
                accepted.append(move)
        assert Counter(accepted) == Counter(legal_moves(position))
        for seat in {-1, *range(len(position.seats) + 1)} - {position.turn}:
            if seat not in position.still_in or accepted[0] not in snaps(position, seat):
                with pytest.raises(IllegalMove):
                    apply(position, seat, accepted[0])


def test_a_snap_is_exactly_a_play_of_the_top_rank_that_would_make_four_on_that_seats_turn():
    steps = [step for name in ("pairs", "variants") for step in some_steps(name, 4000)]
    offered = 0
    for position in (at for at, *_ in steps if at.rules.snap and at.pile):
        top = rank_of(position.pile[-1])
        for seat in set(position.still_in) - {position.turn}:
            on_turn = position._replace(turn=seat, rules=position.rules.with_option("follow_up", False))
            plays = [move for move in legal_moves(on_turn) if isinstance(move, Play) and move.rank == top]
            fours = [play for play in plays if any(map(is_four, apply(on_turn, seat, play)[1]))]
            assert snaps(position, seat) == fours
            offered += len(fours)
    assert offered > 20


def is_four(event):
    return isinstance(event, Burned) and event.four_of_a_kind


def test_the_games_cover_every_pair_of_choices_and_powers():
    covered = set().union(*(pairs_in(game[0][0].rules) for game in games("pairs")))
    factors = [*([(name, value) for value in OPTIONS[name]] for name in OPTIONS), *([p] for p in POWERS)]
    assert covered == {pair for two in combinations(factors, 2) for pair in product(*two)}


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
        if position.rules.follow_up and position.stock:
            continue  # what a refill brings decides what is shown: `test_house_rules` has the cases
        shown = b"".join(event.cards for event in events if isinstance(event, Played | Stacked))
        shown += bytes(event.card for event in events if isinstance(event, Missed))
        # The mover's own cards decide what is legal, and which suits go.
        assert apply(redealt(position, random, who, keep=shown), who, move)[1] == events


def test_the_random_games_reach_every_kind_of_event():
    happened = {type(event) for game in games("house") for *_, events in game for event in events}
    assert happened == set(get_args(Event))
