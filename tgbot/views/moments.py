"""A game as it stood after each entry of its journal, for a reader who sees the cards move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core import events
from core.cards import Cards
from core.engine import IllegalMove, apply
from core.moves import Swap, parse_move
from core.position import Position, Seat
from core.record import Record, replay
from core.view import View, view
from tgbot.model.journal import Entry
from tgbot.model.table import Table
from tgbot.views.table_view import seen_by

MOST_TOLD = 30  # entries at once; what came before them is skipped


class Scene(NamedTuple):
    game: View
    burned: int  # how many cards
    revealed: tuple[Seat, ...] = ()  # every seat's cards, once the game is over


class Moment(NamedTuple):
    entry: Entry
    swap: Swap | None
    before: Scene
    after: Scene
    moves: int = 0  # in a replay, how many have been made


class Seen:
    """What anyone who has followed a game knows of the cards that are out of sight."""

    def __init__(self, journal: Iterable[Entry] = ()) -> None:
        self.burned = b""
        self.picked_up: dict[int, Cards] = {}  # by seat, of those still in its hand
        for entry in journal:
            self.note(entry)

    def note(self, entry: Entry) -> None:
        for event in entry.events:
            match event:
                case events.Burned(cards=cards) | events.Discarded(cards=cards):
                    self.burned += cards
                case events.PickedUp(seat, pile, face_up):
                    self._change(seat, gained=pile + face_up)
                case events.Missed(seat, card, _, pile):
                    self._change(seat, gained=pile + bytes([card]))
                case events.Played(seat, cards, "hand", face_up, drawn):
                    self._change(seat, spent=cards[: len(cards) - face_up - drawn])
                case events.Stacked(seat, cards):
                    self._change(seat, spent=cards)
                case events.Resigned(seat):
                    self.picked_up.pop(seat, None)

    def _change(self, seat: int, gained: Cards = b"", spent: Cards = b"") -> None:
        held = Counter(self.picked_up.get(seat, b"") + gained) - Counter(spent)
        self.picked_up[seat] = bytes(held.elements())


class Follower:
    """One reader's way through a game. It counts only what they are told, as others' swaps are secret."""

    def __init__(self, table: Table, reader: int | None) -> None:
        assert table.start
        self._reader, self._position, self.seen = reader, table.start, Seen()
        self.journal = self.told = 0
        self.latest: Entry | None = None
        self.is_lost = False  # the entries did not lead to the table's position, as after an undo

    @property
    def scene(self) -> Scene:
        return self._scene(self._position, len(self.seen.burned))

    def follows(self, table: Table, reader: int | None) -> bool:
        """False after a restore or an undo, or when the reader's seat has changed hands."""
        return reader == self._reader and self.journal <= table.journal

    def advance(self, table: Table, entries: Sequence[Entry], seen: int = 0, told: int = 0) -> list[Moment]:
        """Through the table's entries from `journal` on. Those before `seen` or `told` are not news."""
        news = []
        for entry in entries:
            before, swap = (self._position, len(self.seen.burned)), self._apply(entry)
            self.journal += 1
            if swap and entry.seat != self._reader:
                continue
            self.told += 1
            self.latest = self.latest if swap else seen_by(entry, self._reader)
            if self.journal > seen and self.told > told:
                news.append((entry, swap, before, (self._position, len(self.seen.burned))))
        self.is_lost = self._position != table.game
        if self.is_lost:
            self._position, news = table.game, []
        return [
            Moment(seen_by(entry, self._reader), swap, self._scene(*before), self._scene(*after))
            for entry, swap, before, after in news[-MOST_TOLD:]
        ]

    def _apply(self, entry: Entry) -> Swap | None:
        self.seen.note(entry)
        if not entry.move or entry.seat is None:
            return None
        move = parse_move(entry.move)
        try:
            self._position, _ = apply(self._position, entry.seat, move)
        except IllegalMove:  # by an earlier release's stalemate rule; `advance` then takes the table's word
            return None
        return move if isinstance(move, Swap) else None

    def _scene(self, position: Position, burned: int) -> Scene:
        return Scene(view(position, self._reader), burned)


def whole_game(table: Table, journal: Sequence[Entry], reader: int | None) -> Iterator[Moment]:
    """A finished game from its deal, with every card shown."""
    assert table.start and table.stage == "finished"
    moves = [(entry.seat or 0, parse_move(entry.move)) for entry in journal if entry.move]
    positions = replay(Record(table.start, tuple(moves), {"players": ()}))
    scene, made = Scene(view(table.start, reader), 0, table.start.seats), 0
    seen = Seen()
    for entry in journal:
        before, move = scene, None
        seen.note(entry)
        if entry.move:
            (position, _), (_, move), made = next(positions), moves[made], made + 1
            scene = Scene(view(position, reader), len(seen.burned), position.seats)
        yield Moment(seen_by(entry, reader), move if isinstance(move, Swap) else None, before, scene, made)
