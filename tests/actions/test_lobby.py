"""Lobbies through the actions alone, as any front end has them."""

import subprocess
import sys
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from core.computer.lowest import lowest
from core.view import view
from tgbot.actions.actor import Actor
from tgbot.actions.lobby import choices, dealing, invitations, joining, opening, rematch, seating
from tgbot.actions.lobby.joining import Wishes
from tgbot.actions.people.forgetting import forget
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import run_timers
from tgbot.model.group import Group
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.model.player import Player, Profile
from tgbot.model.unit_of_work import UnitOfWork

GROUP = -1


class Room:
    """A group whose members are 1, 2, 3 and so on. It is a `DocumentSource`."""

    def __init__(self, people):
        self.now, self.random = 1_800_000_000, Random(1)
        players = [Player(n, Profile(f"P{n}", reachable=True, asking="ask")) for n in range(1, people + 1)]
        self.documents = {each.key: each for each in (Group(GROUP), *players)}

    def read(self, keys):
        return [deepcopy(self.documents.get(key)) for key in keys]

    def outages(self):
        return []

    def run(self, command, *arguments, **named):
        work = UnitOfWork(self, self.now, self.random, self.random)
        result = command(work, *arguments, **named)
        self.documents |= work.documents
        return result

    def act(self, user, action, *arguments, chat=GROUP, **named):
        return self.run(action, Actor(user, chat, None, False, True), *arguments, **named)

    def table(self, table_id):
        return self.documents["table", table_id]

    def lobby(self, host, *others, **wishes):
        table_id = self.act(host, joining.new_game, Wishes(**wishes)).table.id
        for user in others:
            self.act(user, joining.join, table_id)
        return table_id

    def finish(self, table_id):
        for user in self.table(table_id).users[1:]:
            self.act(user, moves.resign, table_id)

    def game(self, *users):
        self.act(users[0], dealing.deal, table_id := self.lobby(*users))
        self.finish(table_id)
        return table_id

    def invited_by_a_lobby_of(self, user):
        table_id = self.lobby(user)
        invited = {guest.user for guest in self.table(table_id).lobby.guests}
        self.act(user, seating.leave, table_id)
        return invited

    def wait(self, seconds, table_id):
        end, key = self.now + seconds, ("lobby_timer", table_id)
        while (timer := self.documents.get(key)) and timer.at <= end:
            self.now = max(self.now, timer.at)
            self.run(run_timers, key)
        self.now = end


def open_set_up_play_and_rematch():
    room = Room(2)
    table_id = room.lobby(1, 2)
    room.act(1, choices.set_rules, table_id, "pub")
    room.act(1, choices.set_switches, table_id, short=True)
    with pytest.raises(Refusal):
        room.act(2, choices.set_clock, table_id, HOUR)
    room.act(2, dealing.deal, table_id)
    while (table := room.table(table_id)).stage == "playing":
        if table.resume_at:
            room.now = max(room.now, table.resume_at)
            room.run(run_timers, table.key)
            continue
        index, seat = next((index, seat) for index, seat in enumerate(table.seats) if seat.wait)
        room.act(
            seat.user,
            moves.move,
            table_id,
            seat.token,
            lowest(view(table.game, index), room.random),
            chat=None,
        )
    again = room.act(2, rematch.rematch, table_id).table.id
    room.act(1, joining.join, again, chat=None)
    assert (table.stage, room.table(again).stage) == ("finished", "playing")
    assert room.table(again).terms == table.terms


def test_a_table_is_opened_set_up_played_and_rematched_without_the_chat():
    script = f"import sys, {__name__} as t; t.open_set_up_play_and_rematch(); print(*sys.modules)"

    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)

    assert ran.returncode == 0, ran.stderr
    assert "tgbot.actions.lobby.rematch" in ran.stdout
    assert "tgbot.chat" not in ran.stdout


def test_those_who_played_in_the_last_month_hear_of_new_games_unless_they_said_stop():
    room = Room(6)
    room.game(1, 2, 3, 4)
    room.act(3, invitations.choose, GROUP, "none")
    room.act(4, invitations.choose, GROUP, "rematches")
    room.act(5, invitations.choose, GROUP, "all")

    room.now += 29 * DAY
    assert room.invited_by_a_lobby_of(6) == {1, 2, 5}
    room.now += 2 * DAY
    assert room.invited_by_a_lobby_of(6) == {5}


def test_one_person_calls_the_group_three_times_a_day_and_leaves_others_their_calls():
    room = Room(3)
    room.game(1, 2, 3)

    assert [len(room.invited_by_a_lobby_of(1)) for _ in range(5)] == [2, 2, 2, 0, 0]
    assert room.invited_by_a_lobby_of(2) == {1, 3}
    room.now += DAY
    assert room.invited_by_a_lobby_of(1) == {2, 3}


def test_a_group_is_called_twenty_times_a_day_at_most():
    room = Room(10)
    room.game(1, 2)

    calls = [bool(room.invited_by_a_lobby_of(user)) for user in range(3, 11) for _ in range(3)]

    assert calls == [True] * 20 + [False] * 4


def test_rematch_and_leave_in_a_loop_stops_inviting():
    room = Room(2)
    old, invited = room.game(1, 2), []

    for _ in range(6):
        table = room.act(1, rematch.rematch, old).table
        invited.append(bool(table.lobby.guests))
        room.act(1, seating.leave, table.id)

    assert invited == [True] * 4 + [False] * 2


def test_one_person_opens_a_hundred_tables_a_day():
    room = Room(1)
    for _ in range(opening.TABLES_A_DAY):
        room.act(1, seating.leave, room.lobby(1))

    with pytest.raises(Refusal, match="too_many_opened"):
        room.lobby(1)
    room.now += DAY
    assert room.table(room.lobby(1)).users == [1]


def test_forget_takes_away_the_tables_that_nobody_else_sat_at():
    room = Room(1)
    table_id = room.act(1, joining.new_game, Wishes(), chat=None).table.id
    room.act(1, seating.add_computers, table_id, ["easy"], chat=None)
    room.act(1, dealing.deal, table_id, chat=None)
    room.act(1, moves.resign, table_id, chat=None)

    room.run(lambda work: forget(work, work.player(1)))

    assert room.table(table_id) is None


def test_a_rematch_of_a_split_lobby_invites_all_of_it_and_mixes_the_tables():
    room, people = Room(12), range(1, 13)
    room.act(1, dealing.deal, first := room.lobby(*people))
    halves = [first, *room.table(first).dealt_with]
    room.finish(first)

    again = room.act(1, rematch.rematch, first).table
    assert {guest.user for guest in again.lobby.awaited} == set(people) - {1}
    for user in people[1:]:
        room.act(user, joining.join, again.id)

    half_of = {user: half for half in halves for user in room.table(half).users}
    tables = [again.id, *room.table(again.id).dealt_with]
    assert [Counter(map(half_of.get, room.table(each).users)) for each in tables] == [
        dict.fromkeys(halves, 3)
    ] * 2
    room.finish(halves[1])
    assert room.act(room.table(halves[1]).users[0], rematch.rematch, halves[1]).how == "playing"


def test_a_game_for_later_blocks_no_game_now_and_waits_for_a_second_to_come():
    room = Room(3)
    later = room.lobby(1, 2, 3, clocks=(MINUTE,), start=room.now + 8 * HOUR)

    room.act(1, dealing.deal, at_once := room.lobby(1, 2, clocks=(MINUTE,)))
    assert later not in (at_once, room.lobby(3))
    room.finish(at_once)
    room.wait(8 * HOUR - MINUTE, later)
    room.act(3, joining.join, later)
    room.wait(10 * MINUTE, later)
    assert room.table(later).stage == "lobby"
    room.act(2, joining.join, later)

    table = room.table(later)
    assert (table.stage, sorted(table.users), table.host) == ("playing", [2, 3], 2)
