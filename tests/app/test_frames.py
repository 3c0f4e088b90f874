"""What a table's screen sends, through whole games by random house rules, with no server."""

from collections import Counter
from copy import deepcopy
from itertools import islice, pairwise
from random import Random

import msgspec
import pytest

from core.presets import write_rules
from core.view import view
from tests.actions.memory import ID, Memory
from tests.core.random_play import house_rules, random_move, redealt
from tgbot.actions.actor import Actor
from tgbot.actions.play.turns import advance, make_move
from tgbot.app.screens import ReplayScreen, TableScreen
from tgbot.app.visitors import Reader
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.wording.language import language


async def sent(screen, game):
    """To the first seat's player, as JSON's values."""

    async def ask(query):
        work = UnitOfWork(game, game.now, game.random, game.random)
        user = game.table.seats[0].user
        return query(Reader(work, Actor(user), work.player(user), language("en"), "", "bot"))

    class Documents:
        async def journal(self, table, start, end):
            return game.journal[start:end]

    return msgspec.to_builtins(await screen.frame(ask, Documents()))


def _move(work, who, move):
    make_move(work, table := work.table(ID), who, move, "tap")
    advance(work, table)


def moves_of(seed):
    """Yields the game after each move."""
    random = Random(seed)
    rules = write_rules(house_rules(random).with_option("stock", "half"))
    game = Memory(2 + seed % 3, rules=rules, clock=60)
    while game.table.stage == "playing":
        game.run(_move, *random_move(game.table.game, random))
        yield game


def cards_at(board, place):
    zone, _, seat = place.partition(":")
    return board["seats"][int(seat)][zone] if seat else board[zone]


def sizes(board):
    places = [f"{zone}:{seat}" for seat in range(len(board["seats"])) for zone in ("hand", "up", "down")]
    counted = Counter({place: len(cards_at(board, place)) for place in [*places, "pile"]})
    return counted + Counter(stock=board["stock"], burned=board["burned"])


def assert_events_lead_to_boards(steps):
    for before, step in pairwise(steps):
        expected = sizes(before["board"])
        for event in step["events"]:
            if event["type"] == "carried":
                expected[event["source"]] -= len(event["cards"])
                expected[event["target"]] += len(event["cards"])
        assert +expected == sizes(step["board"]) or "left" in step["text"], step


@pytest.mark.parametrize("seed", range(6))
async def test_every_legal_move_is_offered_and_every_card_that_moves_is_told(seed):
    screen, steps = TableScreen(ID, 0), []
    for game in islice(moves_of(seed), 150):
        if (frame := await sent(screen, game)) is None:
            continue
        steps += frame["steps"]
        mine = view(game.table.game, 0)
        choices = [each for each in frame["choices"] if each["kind"] not in ("swap", "ready")]
        assert [each["request"]["move"] for each in choices] == list(map(str, mine.legal + mine.snaps))
        for choice in choices:
            slots = (slot.split(":") for slot in choice["slots"])
            ranks = "".join(cards_at(frame["board"], f"{zone}:0")[int(at)][0] for zone, at in slots)
            assert choice["request"]["move"].endswith(ranks) or choice["kind"] == "flip"
    assert_events_lead_to_boards(steps)
    if game.table.stage == "finished":
        replay = await sent(ReplayScreen(ID), game)
        assert_events_lead_to_boards(replay["steps"])
        assert "'?'" not in str(replay)


@pytest.mark.parametrize("seed", range(6, 9))
async def test_a_frame_is_the_same_with_the_unseen_cards_redealt(seed):
    for game in islice(moves_of(seed), 0, 70, 5):
        frames = []
        for position in (game.table.game, redealt(game.table.game, Random(seed), 0)):
            other = deepcopy(game)
            other.table.start = other.table.position = position
            other.table.journal = 0
            frames.append(await sent(TableScreen(ID, None), other))
        assert frames[0] == frames[1]
