"""The game's terms, each explained in a line when it first matters, and the words of a hint."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from core.board import four_of_a_kind
from core.cards import JOKER, RANKS, Rank, first_card, rank_of, show_rank
from core.computer.reasons import Reason
from core.events import Burned, Event, Played, Snapped, Stacked
from core.moves import Draw, Flip, Move, Pickup, Play, Stack
from core.rules import Power
from core.view import View
from tgbot.wording.language import N_, Language
from tgbot.wording.rules import meaning
from tgbot.wording.table_text import may_not_finish_on_wild, move_label, needed
from tgbot.wording.text import lines

_POWERS: dict[Power, str] = {
    "reset": N_("{rank} resets: any card may follow it."),
    "invisible": N_("{rank} is invisible: the card under it stays the one to beat."),
    "lower": N_("{rank} means go lower: what goes on it must be {cards}."),
    "burn": N_("{rank} burns: the pile leaves the game, and the same player goes again."),
    "reverse": N_("{rank} reverses: play goes round the other way."),
    "skip": N_("{rank} skips: the next player misses a turn."),
    "again": N_("{rank} plays again: the same player goes on top of it."),
    "attack": N_("{rank} attacks: only another attack card goes on it."),
}


class Term(NamedTuple):
    key: str  # stored, so it never changes
    line: str


def new_terms(
    _: Language, game: View, events: Iterable[Event], told: Collection[str], most: int = 2
) -> list[Term]:
    """For a reader who sees this after these events: the most pressing terms whose keys are not in `told`."""
    fresh: dict[str, Term] = {}
    for term in _terms(_, game, list(events)) if game.phase == "play" else ():
        if term.key not in told:
            fresh.setdefault(term.key, term)
    return list(islice(fresh.values(), most))


def hint_text(_: Language, game: View, move: Move, reason: Reason) -> str:
    return lines(_("💡 I would tap: {move}", move=move_label(_, game, move)), _(reason.text, **reason.values))


def _terms(_: Language, game: View, events: Sequence[Event]) -> Iterator[Term]:
    """What the reader is up against, what they must do, what has happened, and what their cards can do."""
    rules, plays = game.rules, [move for move in game.legal if isinstance(move, Play)]
    for card in game.pile[-1:] + bytes([] if game.to_beat is None else [game.to_beat]):
        yield from _powers(_, game, rank_of(card), ("reset", "invisible", "lower", "attack"))
    yield from _demands(_, game, plays)
    for event in reversed(events):
        if isinstance(event, Burned) and event.four_of_a_kind:
            yield _four(_, game)
        elif isinstance(event, Played):
            yield from _powers(_, game, rank_of(event.cards[0]))
        elif isinstance(event, Snapped):
            yield Term("snap", meaning(_, "snap", True))
        elif isinstance(event, Stacked):
            yield Term("stack", meaning(_, "stacking", True))
    for play in plays:
        yield from _wild(_, game, play.rank)
        yield from _powers(_, game, play.rank)
        if four_of_a_kind(rules, game.pile + bytes([first_card(play.rank)]) * play.count, play.count):
            yield _four(_, game)
    if any(play.count > 1 for play in plays):
        yield Term("together", _("Cards of one rank can be played together."))
    if any(isinstance(move, Stack) for move in game.legal):
        yield Term("stack", meaning(_, "stacking", True))
    if plays and game.stock:
        yield Term("stock", _("Your hand refills to {n} while the stock lasts.", n=rules.hand_size))


def _demands(_: Language, game: View, plays: Sequence[Play]) -> Iterator[Term]:
    kinds = set(map(type, game.legal))
    if Flip in kinds and not may_not_finish_on_wild(game, 1):
        yield Term(
            "flip", _("A flipped card that fits is played. If it misses, you pick it up with the pile.")
        )
    if kinds and game.up and not game.hand:
        yield Term("face_up", _("With your hand empty, you play your face-up cards."))
    if Draw in kinds:
        yield Term("draw", _("A drawn card that fits is played. If it misses, you pick it up with the pile."))
    if Pickup in kinds and not any(card in game.rules.attack_cards for card in game.pile):
        yield Term("pickup", _("Picking up puts the whole pile into your hand."))
    if plays and game.pile and not game.rules.powers[rank_of(game.pile[-1])]:
        yield Term("higher", _("Match the top card of the pile, or beat it. Aces are high."))


def _powers(_: Language, game: View, rank: Rank, among: Collection[Power] = _POWERS) -> Iterator[Term]:
    has_circle = sum(seat.size > 0 for seat in game.seats) > 2
    for power in game.rules.powers[rank]:
        if power in among and (has_circle or power != "reverse"):
            fitting = needed(_, game._replace(pile=bytes([first_card(rank)])))
            yield Term(power, _(_POWERS[power], rank=show_rank(rank), cards=fitting))


def _wild(_: Language, game: View, rank: Rank) -> Iterator[Term]:
    rules = game.rules
    if "wild" not in rules.powers[rank] or not game.pile:
        return
    tops = (top for top in RANKS if (top != JOKER or rules.jokers) and "invisible" not in rules.powers[top])
    barred = ", ".join(show_rank(top) for top in tops if not rules.fits(rank, top))
    text = (
        N_("{rank} is wild: it goes on anything but {ranks}.")
        if barred
        else N_("{rank} is wild: it goes on anything.")
    )
    yield Term("wild", _(text, rank=show_rank(rank), ranks=barred))


def _four(_: Language, game: View) -> Term:
    if game.rules.four == "together":
        return Term("four", _("Four of a kind, played together, burn the pile: it leaves the game."))
    return Term("four", _("Four of a kind in a row burn the pile: it leaves the game."))
