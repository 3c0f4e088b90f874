"""Messages from a made-up game, by the code that makes the real ones. Its table is stored nowhere."""

from random import Random

from core.cards import in_order
from core.computer.lowest import lowest
from core.engine import apply
from core.position import Position, deal
from core.presets import DEFAULT_PRESET, PRESETS
from core.rules import MAX_SEATS
from core.view import view
from tgbot.chat.delivery.files import picture_of, record_of
from tgbot.chat.screen import Screen
from tgbot.chat.screens.play.private import Extras, private_screen
from tgbot.chat.screens.play.recount import Story
from tgbot.model.group import Style
from tgbot.model.home import INVITATION
from tgbot.model.journal import Entry
from tgbot.model.limits import SLOW_CLOCK
from tgbot.model.player import Profile
from tgbot.model.seat import TableSeat, Wait
from tgbot.model.table import Table, Terms
from tgbot.views.table_view import TableView, table_view

_NAMES = (
    "Alexandrina",
    "Κωνσταντίνος",
    "Владислава",
    "Maximilian",
    "Conceição",
    "<Tom & Co>",
    "Zoë 🃏",
    "Iñaki",
)


class SampleGame:
    """A full table by link, whose prompt tells as much of the game as it has room for."""

    def __init__(self, bot: str, now: float) -> None:
        self._bot, self._now = bot, now
        self._start, self._position, self._journal = _play()
        self._me = self._position.to_act[0]

    def prompt(self, language: str) -> Screen:
        table = self._table(language)
        table.position = _with_every_card(self._position, self._start, self._me)
        story = Story(self._journal)  # more than there is room for
        return private_screen(table_view(table, self._me, self._now), story, self._bot, Extras())

    def caption(self, language: str) -> Screen:
        story = Story(self._journal[-3:])
        return private_screen(self._view(language), story, self._bot, Extras(is_caption=True))

    def picture(self, language: str) -> bytes:
        return picture_of(self._view(language))

    def record(self, language: str) -> bytes:
        return record_of(self._table(language), self._journal)

    def _view(self, language: str) -> TableView:
        return table_view(self._table(language), self._me, self._now)

    def _table(self, language: str) -> Table:
        now = self._now
        seats = [
            TableSeat(place + 1, Profile(name, language=language, reachable=True), token="doctor")
            for place, name in enumerate(_NAMES)
        ]
        seats[self._me].wait = Wait(now, now)
        # No real table's id has a 0 in it, so these buttons can reach no game.
        table = Table(
            "doctor0000", INVITATION, 1, Style(language=language), Terms(self._start.rules, SLOW_CLOCK), now
        )
        table.stage, table.seats, table.dealt, table.journal = "playing", seats, now, len(self._journal)
        table.start, table.position = self._start, self._position
        return table


def _play() -> tuple[Position, Position, list[Entry]]:
    """The deal, the position three quarters of the way through, and the moves between them."""
    random = Random(1)
    positions, journal = [deal(PRESETS[DEFAULT_PRESET], MAX_SEATS, random)], []
    while to_act := positions[-1].to_act:
        move = lowest(view(positions[-1], to_act[0]), random)
        position, events = apply(positions[-1], to_act[0], move)
        positions.append(position)
        journal.append(Entry(to_act[0], str(move), events=events))
    moves = len(journal) * 3 // 4
    return positions[0], positions[moves], journal[:moves]


def _with_every_card(position: Position, start: Position, me: int) -> Position:
    """With all the cards in one hand and any of them playable, which makes the most buttons."""
    cards = start.stock + b"".join(seat.hand + seat.up + seat.down for seat in start.seats)
    seats = list(position.seats)
    seats[me] = seats[me]._replace(hand=in_order(cards))
    return position._replace(seats=tuple(seats), pile=b"")
