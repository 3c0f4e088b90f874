"""A second look at one seat's choices in a recorded game, knowing only what that seat knew then."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import ceil, sqrt
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from core.board import Board
from core.computer.judgement import judge
from core.computer.memory import Memory
from core.computer.normal import situation_of
from core.computer.playout import SAMPLING, Playouts, move_lowest
from core.computer.reasons import Reason, why_better
from core.events import Event
from core.moves import Flip, Move, Play
from core.position import Position, next_seat
from core.record import Record, replay
from core.view import View, view

Goal: TypeAlias = Literal["win", "not_last"]

EFFORT = 600_000  # in moves of a playout: a few seconds
MOST_FINDINGS = 3
CLEARLY = 0.1  # the least gain in the chance that is worth showing
SURELY = 2.5  # and it must be this many standard errors

_MOST_CHOICES = 120  # of a longer game, the last ones
_ALTERNATIVES = 3
_SIFTS = 4
_SIFTING = 0.6  # its share of the effort
_FEWEST_DEALS, _MOST_DEALS = 30, 400  # for a verdict
_SLIPS = 0.1
_NEARLY_OUT = 4  # cards


class Finding(NamedTuple):
    """A move where another play was clearly better."""

    move_index: int  # in `Record.moves`, from 0
    played: Move
    better: Move
    played_chance: float  # of the `goal`, from 0 to 1
    better_chance: float
    deals: int  # on how many sampled deals the two were compared
    reason: Reason | None = None  # for the better one


def goal(record: Record) -> Goal:
    """What the chances are chances of."""
    return "win" if record.start.rules.ending == "first_out" or len(record.start.seats) == 2 else "not_last"


def review(
    record: Record, seat: int, seed: int = 0, skip: Collection[int] = (), effort: int = EFFORT
) -> list[Finding]:
    """At most three findings, in the order of the game. `skip` has the moves that the seat did not choose.

    The doubts are sifted on few deals, and the last ones standing are judged on new deals, since whatever
    survives a sifting has been lucky in it.
    """
    if seat not in range(len(record.start.seats)):
        raise ValueError(f"there is no seat {seat}: the seats are 0 to {len(record.start.seats) - 1}")
    random = Random(f"review {seed}")
    turns = [turn for turn in _turns(record, seat) if turn.move_index not in skip][-_MOST_CHOICES:]
    doubts = [_Doubt(choice, move) for choice in map(_Choice, turns) for move in choice.alternatives()]
    for _ in range(_SIFTS):
        _compare(doubts, effort * _SIFTING / _SIFTS, random)
        doubts.sort(key=lambda doubt: -doubt.gain)
        doubts = doubts[: max(MOST_FINDINGS + 1, ceil(len(doubts) / 2))]
    best_of_choice = {doubt.choice: doubt for doubt in reversed(doubts) if doubt.gain >= CLEARLY * 0.8}
    finalists = sorted(best_of_choice.values(), key=lambda doubt: -doubt.gain)[: MOST_FINDINGS + 1]
    verdicts = [_Doubt(doubt.choice, doubt.move) for doubt in finalists]
    _compare(verdicts, effort * (1 - _SIFTING), random)
    findings = [
        verdict.finding(earlier_deals=doubt.deals)
        for verdict, doubt in zip(verdicts, finalists, strict=True)
        if verdict.is_clear
    ]
    findings.sort(key=lambda finding: finding.played_chance - finding.better_chance)
    return sorted(findings[:MOST_FINDINGS], key=lambda finding: finding.move_index)


def has_choices(record: Record, seat: int, skip: Collection[int] = ()) -> bool:
    """Whether there is anything to review."""
    return any(turn.move_index not in skip for turn in _turns(record, seat))


def recheck(record: Record, finding: Finding, seed: int, deals: int) -> Finding:
    """The same two plays, compared on so many new deals."""
    seat, _ = record.moves[finding.move_index]
    choice = _Choice(next(turn for turn in _turns(record, seat) if turn.move_index == finding.move_index))
    doubt, random = _Doubt(choice, finding.better), Random(f"recheck {seed}")
    for _ in range(deals):
        choice.try_a_deal([doubt], random)
    return doubt.finding()


def view_before(record: Record, move_index: int) -> View:
    """What the seat that made this move saw, for a picture of the position."""
    positions = [record.start, *(position for position, _ in replay(record))]
    return view(positions[move_index], record.moves[move_index][0])


class _Turn(NamedTuple):
    """All that the review is told about a choice."""

    move_index: int
    seen: View
    history: list[Event]
    played: Move


def _turns(record: Record, seat: int) -> Iterator[_Turn]:
    """The seat's real choices: not its swaps, flips, snaps or forced moves."""
    position = record.start
    history: list[Event] = []
    for index, ((who, move), (following, events)) in enumerate(
        zip(record.moves, replay(record), strict=True)
    ):
        if who == seat == position.turn and not isinstance(move, Flip):
            seen = view(position, seat)
            if len(seen.legal) > 1 and move in seen.legal:
                yield _Turn(index, seen, history.copy(), move)
        position = following
        history += events


class _FalliblePlayouts(Playouts):
    """Everyone slips now and then, so that no verdict rests on one exact line that people would not play.

    To keep the playouts quick, a seat judges only when it or the next one is nearly out.
    """

    def __init__(self, me: int, players: int, idle: int, unseen: bytes) -> None:
        super().__init__(me, players, idle, unseen)
        self._random = Random(0)

    def succeeds(self, deal: Position, first: Move, luck: int) -> bool:
        """Whether the searcher gets out. The same `luck` gives the same slips."""
        self._random.seed(luck)
        self.moves += 2
        board = Board(deal)
        board.make(first)
        self.finish(board)
        return self._me in board.out

    def move(self, board: Board) -> None:
        if self._random.random() < _SLIPS and (fitting := board.playable()):
            rank = self._random.choice(fitting)
            board.play(rank, 1 if "wild" in board.rules.powers[rank] else fitting.count(rank))
        elif not board.stock and _is_tense(board) and (play := self.judged_play(board)):
            board.play(*play)
        else:
            move_lowest(board)


def _is_tense(board: Board) -> bool:
    hand, up, down = board.seats[board.turn]
    if len(hand) + len(up) + len(down) <= _NEARLY_OUT:
        return True
    hand, up, down = board.seats[next_seat(board.seats, board.turn, board.direction)]
    return len(hand) + len(up) + len(down) <= _NEARLY_OUT


class _Choice:
    def __init__(self, turn: _Turn) -> None:
        seen = turn.seen
        assert seen.me is not None
        self.turn, self._memory = turn, Memory(seen, turn.history)
        self._playouts = _FalliblePlayouts(seen.me, len(seen.seats), seen.idle, self._memory.unseen)

    def alternatives(self) -> list[Move]:
        """The most promising other moves: the plays as `normal` ranks them, then the rest."""
        seen = self.turn.seen
        fitting = bytes(move.rank for move in seen.legal if isinstance(move, Play))
        scores = judge(seen.rules, situation_of(seen), fitting)
        plays: list[Move] = [Play(*play) for play in sorted(scores, key=lambda play: -scores[play])]
        moves = plays + [move for move in seen.legal if not isinstance(move, Play)]
        return [move for move in moves if move != self.turn.played][:_ALTERNATIVES]

    def try_a_deal(self, doubts: list["_Doubt"], random: Random) -> int:
        """Play out the move that was made and each other one, all with the same luck. Returns the work."""
        playouts, deal, luck = self._playouts, self._memory.sample(random), random.getrandbits(32)
        before = playouts.moves
        played = playouts.succeeds(deal, self.turn.played, luck)
        for doubt in doubts:
            doubt.count(played, playouts.succeeds(deal, doubt.move, luck))
        return playouts.moves - before + SAMPLING


@dataclass
class _Doubt:
    """Another move for a choice, and how the two have fared on the same deals."""

    choice: _Choice
    move: Move
    deals: int = 0
    played_successes: int = 0
    successes: int = 0
    differences: int = 0

    def count(self, played: bool, other: bool) -> None:
        self.deals += 1
        self.played_successes += played
        self.successes += other
        self.differences += played != other

    @property
    def gain(self) -> float:
        return (self.successes - self.played_successes) / max(1, self.deals)

    @property
    def is_clear(self) -> bool:
        """A sign test on the deals where the two moves ended differently."""
        lead = self.successes - self.played_successes
        return (
            self.deals >= _FEWEST_DEALS and self.gain >= CLEARLY and lead >= SURELY * sqrt(self.differences)
        )

    def finding(self, earlier_deals: int = 0) -> Finding:
        turn, chances = self.choice.turn, (self.played_successes / self.deals, self.successes / self.deals)
        reason = why_better(turn.seen, self.move, turn.played)
        return Finding(turn.move_index, turn.played, self.move, *chances, self.deals + earlier_deals, reason)


def _compare(doubts: list[_Doubt], effort: float, random: Random) -> None:
    """Give each choice a deal in turn until the effort is spent. Late choices matter most, and go first."""
    by_choice: dict[_Choice, list[_Doubt]] = {}
    for doubt in sorted(doubts, key=lambda doubt: -doubt.choice.turn.move_index):
        by_choice.setdefault(doubt.choice, []).append(doubt)
    for _ in range(_MOST_DEALS):
        for choice, own in by_choice.items():
            effort -= choice.try_a_deal(own, random)
            if effort <= 0:
                return
