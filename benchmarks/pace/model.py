"""Friends in four time zones play one game through the product's own `tables` code, on a simulated clock."""

from dataclasses import dataclass
from random import Random

from core.cards import ranks_of
from core.computer.lowest import lowest, value
from core.presets import PRESETS
from core.view import view
from tgbot.actions.lobby import dealing, opening, seating
from tgbot.actions.people import arrival, groups, preferences
from tgbot.actions.play import moves, plans
from tgbot.actions.timing import absence
from tgbot.actions.timing.deadlines import next_deadline, tick
from tgbot.chat.delivery.private import rings
from tgbot.chat.delivery.queued import morning_call
from tgbot.model.limits import DAY, HOUR, MINUTE, SLOW_CLOCK
from tgbot.model.unit_of_work import UnitOfWork

OFFSETS = (9, 2, 0, -5)
WAKES, SLEEPS = 8 * HOUR, 23 * HOUR
USUAL_DELAY = 45 * MINUTE
SLOW_DELAY = 15 * HOUR
_EPOCH = 20_000 * DAY


@dataclass(frozen=True)
class Habits:
    preset: str = "sevens"
    asking: str = "forced"
    plans: bool = False
    seats: int = 4
    slow_players: int = 0


@dataclass
class Outcome:
    days: float = 0
    moves: int = 0
    rings: int = 0
    rings_at_night: int = 0
    timeouts: int = 0


@dataclass
class Friend:
    id: int
    offset: int
    mean_delay: float
    looks_at: float | None = None
    page: int = 0

    def time_of_day(self, now):
        return (now + self.offset * HOUR) % DAY

    def awake_for(self, now, seconds):
        """When this much waking time will have passed. Written apart from the product's own arithmetic."""
        local = self.time_of_day(now)
        days, rest = divmod(min(max(local, WAKES), SLEEPS) - WAKES + seconds, SLEEPS - WAKES)
        return now - local + days * DAY + WAKES + rest


class Game:
    """It is also the shelf: documents stay in memory, and messages arrive the moment they are sent."""

    def __init__(self, habits, seed):
        self.habits, self.random = habits, Random(seed)
        self.now = _EPOCH + self.random.uniform(0, DAY)
        self.documents, self.outcome = {}, Outcome()
        slow = self.random.sample(range(habits.seats), habits.slow_players)
        self.friends = {
            n + 1: Friend(n + 1, OFFSETS[n % len(OFFSETS)], SLOW_DELAY if n in slow else USUAL_DELAY)
            for n in range(habits.seats)
        }

    def read(self, keys):
        return [self.documents.get(key) for key in keys]

    def outages(self):
        return []

    def play(self):
        began = self.now
        self.run(self.deal)
        while self.table.is_open:
            friend = min(self.friends.values(), key=lambda each: each.looks_at or float("inf"))
            deadline = next_deadline(self.table, self.now)
            if friend.looks_at and friend.looks_at < deadline:
                self.now = friend.looks_at
                self.look(friend)
            else:
                self.now = deadline
                self.run(tick, self.table.id)
        assert self.table.stage == "finished"
        self.outcome.days = (self.now - began) / DAY
        return self.outcome

    def deal(self, work):
        group = groups.meet(work, -1, "", "en")
        self.table = opening.open_table(work, group, None, PRESETS[self.habits.preset], SLOW_CLOCK)
        for friend in self.friends.values():
            player = self.greet(work, friend)
            zone = f"UTC{friend.offset:+03}:00"
            preferences.update_profile(work, player, zone=zone, asking=self.habits.asking)
            seating.join(work, group, self.table, player)
        dealing.deal(work, group, self.table, 1)

    def greet(self, work, friend):
        return arrival.greet(work, arrival.Sender(friend.id, "", "", "en"), in_private=True)

    def look(self, friend):
        """Answer the prompt, or if there is none any more, tap something. Then plan."""
        table, index = self.table, self.table.seat_of(friend.id)
        seat = table.seats[index]
        player = self.run(self.greet, friend, by=friend)
        while seat.wait:
            move = lowest(view(table.game, index), self.random)
            self.run(moves.move, player, table.id, seat.token, move, by=friend)
            if not str(move).startswith("swap"):
                break
        friend.looks_at = friend.awake_for(self.now, MINUTE) if seat.wait else None
        if self.habits.plans and not seat.wait and table.has_player(friend.id):
            mine = view(table.game, index)
            order = sorted(set(ranks_of(mine.hand or mine.up)), key=lambda rank: value(mine.rules, rank))
            self.run(plans.plan, friend.id, table.id, seat.token, order, by=friend)

    def run(self, command, *arguments, by=None):
        work = UnitOfWork(self, self.now, self.random, self.random)
        result = command(work, *arguments)
        self.documents |= work.documents
        for entry in work.entries.get(self.table.id, ()):
            self.outcome.moves += bool(entry.move) and not entry.move.startswith(("swap", "ready"))
            self.outcome.timeouts += entry.by == "timeout" and bool(entry.events)
        for note in work.messages:
            if (step := morning_call(work, note.chat)) and step.ring:
                self.ring(self.friends[note.chat])
        for feed in work.feeds:
            if feed.seat is not None:
                self.deliver(self.friends[feed.chat], feed.seat, is_there=by and by.id == feed.chat)
        return result

    def deliver(self, friend, index, is_there):
        table, seat = self.table, self.table.seats[index]
        if seat.message_serial != friend.page and seat.reason != "update" and rings(table, seat, self.now):
            self.ring(friend)
        friend.page = seat.message_serial
        is_asked = seat.wait and seat.wait.started is None
        if is_asked:
            absence.prompted(
                UnitOfWork(self, self.now, self.random, self.random), table.id, index, seat.token
            )
        wants_to_plan = self.habits.plans and not seat.plan and not seat.wait
        if not is_there and friend.looks_at is None and (is_asked or wants_to_plan or seat.on_autopilot):
            friend.looks_at = friend.awake_for(self.now, self.random.expovariate(1 / friend.mean_delay))

    def ring(self, friend):
        self.outcome.rings += 1
        self.outcome.rings_at_night += not WAKES <= friend.time_of_day(self.now) < SLEEPS
