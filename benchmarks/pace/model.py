"""Friends around the world play one game through the bot's own actions, on a simulated clock.

They look at a game only after it has sent them a message, and tap only buttons that their screen has.
"""

from dataclasses import dataclass
from math import inf
from random import Random

from core.computer.lowest import lowest
from core.engine import apply
from core.legal import legal_moves
from core.moves import Flip, parse_move
from core.presets import PRESETS
from core.view import view
from tgbot.actions.actor import Actor
from tgbot.actions.lobby.dealing import start_game
from tgbot.actions.people import arrival, preferences
from tgbot.actions.play import absence, moves, plans
from tgbot.actions.timers import run_timers
from tgbot.actions.timing.presence import permission
from tgbot.chat.buttons.play import MakeMove, PlayForMe
from tgbot.chat.screens.play.keyboards import swap_keyboard, turn_keyboard
from tgbot.chat.screens.play.plans import plan_buttons
from tgbot.chat.state.queued import Morning, Reminder
from tgbot.chat.state.tables import SeatChat
from tgbot.discovery import import_all
from tgbot.model.group import Style
from tgbot.model.home import INVITATION
from tgbot.model.limits import DAY, HOUR, MINUTE, SLOW_CLOCK
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store.outbox import Outgoing
from tgbot.views.table_view import table_view
from tgbot.wording.language import ENGLISH, language

import_all("tgbot.chat.state")  # whose listeners say who gets a message

OFFSETS = (9, 2, 0, -5)
WAKES, SLEEPS = 8 * HOUR, 23 * HOUR
USUAL_DELAY = 45 * MINUTE
SLOW_DELAY = 15 * HOUR
_STILL_UP = 15 * MINUTE
_EPOCH = 20_000 * DAY


@dataclass(frozen=True)
class Habits:
    preset: str = "sevens"
    asking: str = "forced"
    planners: int = 0
    at_once: bool = False
    brisk: bool = False
    stock: str = "all"
    seats: int = 4
    slow_players: int = 0


@dataclass
class Outcome:
    days: float = 0
    choices: int = 0  # turns with more than one move, blind flips aside
    tapped: int = 0  # those that the player made by hand
    rings: int = 0
    rings_at_night: int = 0


@dataclass
class Friend:
    id: int
    offset: int
    mean_delay: float
    plans: bool
    looks_at: float | None = None
    looked_at: float = 0
    message_serial: int = 0
    last_move: int = -1

    def time_of_day(self, now):
        return (now + self.offset * HOUR) % DAY

    def is_asleep(self, now):
        return not WAKES <= self.time_of_day(now) < SLEEPS and now - self.looked_at > _STILL_UP

    def awake_for(self, now, seconds):
        """When this much waking time will have passed. Written apart from the product's own arithmetic."""
        local = self.time_of_day(now)
        days, rest = divmod(min(max(local, WAKES), SLEEPS) - WAKES + seconds, SLEEPS - WAKES)
        return now - local + days * DAY + WAKES + rest


class Game:
    """It is also the `DocumentSource`: documents stay in memory, and messages arrive at once."""

    def __init__(self, habits, seed):
        self.habits, self.random = habits, Random(seed)
        self.now = _EPOCH + self.random.uniform(0, DAY)
        self.documents, self.journal, self.outcome = {}, [], Outcome()
        seats, rounds = range(habits.seats), habits.seats // len(OFFSETS)
        offsets = [*OFFSETS * rounds, *self.random.sample(OFFSETS, habits.seats % len(OFFSETS))]
        slow, planners = (self.random.sample(seats, n) for n in (habits.slow_players, habits.planners))
        self.friends = {
            n + 1: Friend(n + 1, offsets[n], SLOW_DELAY if n in slow else USUAL_DELAY, n in planners)
            for n in seats
        }
        rules = PRESETS[habits.preset].with_option("stock", habits.stock)
        self.table = Table(
            "pace", INVITATION, 1, Style(), Terms(rules, SLOW_CLOCK, brisk=habits.brisk), self.now
        )

    def read(self, keys):
        return [self.documents.get(key) for key in keys]

    def outages(self):
        return []

    def play(self):
        began = self.now
        self.now -= DAY  # they joined earlier, so the deal finds nobody at their phone
        self.run(self.sit_down)
        self.now = began
        self.run(start_game, self.table)
        while self.table.is_open:
            friend = min(self.friends.values(), key=lambda each: each.looks_at or inf)
            deadline = self.table.due_at()
            if friend.looks_at and friend.looks_at < deadline:
                self.now = friend.looks_at
                self.look(friend)
            else:
                self.now = deadline
                self.run(run_timers, self.table.key)
        assert self.table.stage == "finished"
        self.outcome.days = (self.now - began) / DAY
        self.count_choices()
        return self.outcome

    def sit_down(self, work):
        for friend in self.friends.values():
            player, zone = self.greet(work, friend), f"UTC{friend.offset:+03}:00"
            preferences.update_profile(
                work,
                player,
                zone=zone,
                asking=self.habits.asking,
                plans_at_once=self.habits.at_once,
                newcomer=False,
            )
            self.table.seats.append(TableSeat(player.id, player.profile))
            player.tables.append(self.table.id)
            work.add(player)
        work.add(self.table)

    def greet(self, work, friend):
        friend.looked_at = self.now
        return arrival.greet(work, arrival.Sender(friend.id, "", "", "en"), in_private=True)

    def look(self, friend):
        """Answer the prompt if there is one. Afterwards a planner taps Play for me, if it is offered."""
        table, index = self.table, self.table.seat_of(friend.id)
        seat = table.seats[index]
        if seat.on_autopilot:  # "I am back"
            self.run(self.greet, friend, by=friend)
        if seat.wait:
            self.answer(friend, index)
        if friend.plans and not seat.wait and table.has_player(friend.id):
            self.plan(friend, index)
        friend.looks_at = friend.awake_for(self.now, MINUTE) if seat.wait else None

    def answer(self, friend, index):
        table, screen = self.table, table_view(self.table, index, self.now)
        move = lowest(view(table.game, index), self.random)
        keyboard = (swap_keyboard if table.game.phase == "swap" else turn_keyboard)(language(ENGLISH), screen)
        tapped = MakeMove(table.id, screen.me.token, str(move))
        assert any(button.data == tapped.data for row in keyboard for button in row)
        self.run(self.greet, friend, by=friend)
        self.run(moves.move, Actor(friend.id), table.id, tapped.token, move, by=friend)

    def plan(self, friend, index):
        offered = plan_buttons(language(ENGLISH), table_view(self.table, index, self.now))
        if any(button.data == PlayForMe(self.table.id, "on").data for button in offered):
            self.run(self.greet, friend, by=friend)
            self.run(plans.start, Actor(friend.id), self.table.id, by=friend)

    def run(self, command, *arguments, by=None):
        work = UnitOfWork(self, self.now, self.random, self.random)
        result = command(work, *arguments)
        self.documents |= work.documents
        self.journal += work.entries.get(self.table.id, ())
        for _chat, message in work.effect(Outgoing).queued:
            if isinstance(message, Morning | Reminder):
                self.notify(self.friends[message.chat], wants_to_ring=True)
        for feed in work.effect(Outgoing).marks:
            if feed.seat is not None:
                self.deliver(self.friends[feed.chat], feed.seat, is_there=by and by.id == feed.chat)
        return result

    def deliver(self, friend, index, is_there):
        """A move that is made for someone is an edit. Only one made at night brings a morning message."""
        seat = self.table.seats[index]
        kept = SeatChat.of(seat)
        is_new, friend.message_serial = kept.serial != friend.message_serial, kept.serial
        if is_new and not is_there:
            self.notify(friend, wants_to_ring=kept.reason != "update")
        elif seat.last_move != friend.last_move and not is_there and friend.is_asleep(self.now):
            self.notify(friend, wants_to_ring=False)
        friend.last_move = seat.last_move
        if seat.wait and seat.wait.started is None:
            work = UnitOfWork(self, self.now, self.random, self.random)
            absence.turn_shown(work, self.table.id, index, seat.token)

    def notify(self, friend, wants_to_ring):
        player = self.documents["player", friend.id]
        if wants_to_ring and permission(player.profile, player.acted_at, self.now).ring:
            self.outcome.rings += 1
            self.outcome.rings_at_night += friend.is_asleep(self.now)
        if friend.looks_at is None:
            friend.looks_at = friend.awake_for(self.now, self.random.expovariate(1 / friend.mean_delay))

    def count_choices(self):
        position = self.table.start
        for entry in self.journal:
            if entry.move:
                legal = legal_moves(position)
                if len(legal) > 1 and not all(isinstance(move, Flip) for move in legal):
                    self.outcome.choices += 1
                    self.outcome.tapped += entry.by == "tap"
                position, _events = apply(position, entry.seat, parse_move(entry.move))
