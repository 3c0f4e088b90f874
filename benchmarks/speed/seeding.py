"""Games put into Redis by the bot's own code, without the wait of tapping them."""

import time
from functools import cache
from random import Random

from benchmarks.speed.party import NAMES
from core.engine import apply
from core.moves import Ready
from core.position import deal
from core.presets import PRESETS
from core.rules import STALEMATE
from core.view import view
from tgbot.actions.actor import Actor
from tgbot.actions.lobby import dealing, opening, seating
from tgbot.actions.play import turns
from tgbot.actions.timing import clock
from tgbot.model.group import Group
from tgbot.model.player import Player, Profile
from tgbot.model.table import Terms
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.store.documents import Documents, Snapshot
from tgbot.store.outbox import Outgoing

_AT_ONCE = 50  # games in a commit


class _Unused(Snapshot):
    """Every key is taken to be free, as the commit checks, so that the command runs only once."""

    def read(self, wanted):
        return [None] * len(wanted)


def _service(redis):
    return Service(Documents(redis), time.time, Random(0))


async def store_games(redis, count):
    """Running games, each with its own group, people, journal and deadline. Returns their ids."""
    documents, random, ids = Documents(redis), Random(0), []
    for first in range(0, count, _AT_ONCE):
        work = UnitOfWork(snapshot := _Unused(), time.time(), random, random)
        ids += _deal_games(range(first, min(first + _AT_ONCE, count)), work)
        assert await documents.commit(snapshot, work) == "committed"
    return ids


def _deal_games(numbers, work):
    ids = []
    for number in numbers:
        work.add(group := Group(-1 - number))
        table = opening.open_table(work, group, None, Terms(group.rules, group.slow_clock))
        for place, name in enumerate(NAMES, 1):
            work.add(player := Player(4 * number + place, Profile(name, reachable=True, asking="ask")))
            seating.sit(work, actor := Actor(player.id, group.id, is_member=True), table)
        dealing.deal(work, actor, table.id)
        for seat in table.seats:
            clock.start(table, seat, work.now)
        ids.append(table.id)
    work.effect(Outgoing).marks.clear()  # These people are not in the sandbox.
    return ids


async def drag_out(redis, table_id, length, seed):
    """At a table that has just been dealt, play a game of `classic` that is not over after so many moves."""
    start, moves = _long_game(length, seed)

    def command(work):
        table = work.table(table_id)
        table.start = table.position = start
        for move in moves:
            turns.make_move(work, table, table.game.to_act[0], move, "tap")
        turns.advance(work, table)

    await _service(redis).run(command)


@cache
def _long_game(length, seed):
    random = Random(seed)
    for _ in range(1000):
        position = start = deal(PRESETS["classic"], len(NAMES), random)
        moves = []
        while position.phase != "over" and len(position.still_in) == len(NAMES):
            if len(moves) >= length and position.idle < STALEMATE // 2:
                return start, moves
            moves.append(Ready() if position.phase == "swap" else _stall(position, random))
            position, _ = apply(position, position.to_act[0], moves[-1])
    raise AssertionError(f"No game of {length} moves was found")


def _stall(position, random):
    """A move that brings the end no nearer, unless a stalemate has to be kept off."""
    seat, must_progress = position.turn, position.idle > STALEMATE // 2
    legal = view(position, seat).legal

    def merit(move):
        after, _ = apply(position, seat, move)
        return bool(after.seats[seat].hand), (after.idle == 0) == must_progress, bool(after.pile)

    return max(random.sample(legal, len(legal)), key=merit)
