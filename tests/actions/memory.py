"""One table in memory, for calling the pure actions without Redis or Telegram."""

from copy import deepcopy
from random import Random

from core.cards import in_order, parse_cards, parse_ranks
from core.moves import parse_move
from core.position import Position, Seat
from core.presets import read_rules
from tests.club import HOUR, at
from tgbot.actions.actor import Actor
from tgbot.actions.lobby.dealing import start_game
from tgbot.actions.play import absence, moves, plans, turns
from tgbot.actions.timers import run_timers
from tgbot.model.group import Style
from tgbot.model.home import INVITATION
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork

ID = "table"


class Memory:
    """A `DocumentSource`. Seat n is user n + 1, who lives by UTC and has not tapped anything lately.

    A seat is `hand / up / down`, and seat 0 is on turn. With a number for `seats`, the cards are dealt.
    """

    def __init__(
        self,
        seats,
        *,
        pile="",
        stock="",
        rules=None,
        clock=6 * HOUR,
        start="2027-01-11 12:00",
        brisk=False,
        profiles=None,
        computers=None,
    ):
        self.now, self.random, self.down = at(start), Random(1), []
        self.documents, self.journal, self.events, self.searches = {}, [], [], []
        table = Table(
            ID, INVITATION, 1, Style(), Terms(read_rules(rules or {}), clock, brisk=brisk), self.now
        )
        for index in range(seats if isinstance(seats, int) else len(seats)):
            profile = Profile(**{"reachable": True, "zone": "UTC+00:00", **(profiles or {}).get(index, {})})
            level = (computers or {}).get(index)
            table.seats.append(TableSeat(None if level else index + 1, profile, level, f"token{index}"))
            self.documents["player", index + 1] = Player(index + 1, profile, tables=[ID])
        self.documents[table.key] = table
        if isinstance(seats, int):
            self.run(lambda work: start_game(work, work.table(ID)))
            return
        cards = tuple(map(_seat, seats))
        table.start = table.position = Position(
            table.rules, cards, parse_cards(stock), parse_cards(pile), "play", 0
        )
        table.stage = "playing"
        self.run(lambda work: turns.advance(work, work.table(ID)))

    def read(self, keys):
        return [deepcopy(self.documents.get(key)) for key in keys]

    def outages(self):
        return self.down

    def entries(self, table, length):
        return self.journal[:length]

    @property
    def table(self):
        return self.documents["table", ID]

    @property
    def asked(self):
        return [index for index, seat in enumerate(self.table.seats) if seat.wait]

    @property
    def moves(self):
        return [(entry.seat, entry.move, entry.by) for entry in self.journal if entry.move]

    def run(self, command, *arguments):
        """Commits unless the command raises. Every prompt is then delivered."""
        result = self._commit(command, *arguments)
        for index, seat in enumerate(self.table.seats):
            if seat.wait and seat.wait.started is None:
                self._commit(absence.turn_shown, ID, index, seat.token)
        return result

    def _commit(self, command, *arguments):
        work = UnitOfWork(self, self.now, self.random, self.random)
        result = command(work, *arguments)
        self.documents |= work.documents
        self.journal = self.journal[: work.cuts.get(ID)] + work.entries.get(ID, [])
        self.events += work.events
        self.searches += work.searches
        return result

    def wait(self, seconds):
        end = self.now + seconds
        for _ in range(1000):
            deadline = self.table.due_at()
            if deadline is None or deadline > end:
                self.now = end
                return
            self.now = max(self.now, deadline)
            self.run(run_timers, self.table.key)
        raise AssertionError("The table never comes to rest")

    def wait_until(self, time):
        self.wait(at(time) - self.now)

    def be_active(self, index):
        self.documents["player", self.table.seats[index].user].acted_at = self.now

    def move(self, index, notation):
        self.be_active(index)
        seat, move = self.table.seats[index], parse_move(notation)
        self.run(lambda work: moves.move(work, Actor(seat.user), ID, seat.token, move))

    def plan(self, index, letters):
        seat = self.table.seats[index]
        self.run(plans.take_order, Actor(seat.user), ID, seat.token, parse_ranks(letters))


def _seat(text):
    hand, up, down = (parse_cards(zone) for zone in f"{text}//".split("/")[:3])
    return Seat(in_order(hand), in_order(up), down)
