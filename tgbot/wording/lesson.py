"""The lesson: an arranged game of Sevens, and what is said before each of the learner's moves."""

from functools import cache
from typing import NamedTuple

from core.cards import in_order, parse_cards
from core.engine import apply
from core.events import Event
from core.moves import Move, parse_move
from core.position import Position, Seat
from core.presets import PRESETS
from core.view import View, view
from tgbot.wording.language import N_

RULES = PRESETS["sevens"]


class Step(NamedTuple):
    line: str
    notation: str
    answer: str = ""  # the computer's move, unless the turn stays

    @property
    def move(self) -> Move:
        return parse_move(self.notation)


STEPS = (
    Step(
        N_(
            "Be the first to get rid of all your cards, starting with your hand. "
            "Tap one that is <b>as high as the card on the pile, or higher</b>."
        ),
        "play 8",
        "play K",
    ),
    Step(
        N_(
            "Your hand refills from the stock, and you drew a special card. "
            "A <b>2</b> goes on anything, and <b>resets</b> the pile: any card may follow."
        ),
        "play 2",
        "play 9",
    ),
    Step(
        N_("A <b>3</b> goes on anything too. It is <b>invisible</b>: the 9 under it stays the card to beat."),
        "play 3",
        "play J",
    ),
    Step(
        N_("A <b>10</b> goes on anything and <b>burns</b> the pile: those cards leave the game."),
        "play T",
    ),
    Step(
        N_(
            "After a burn you play again, with any card. "
            "Start low: cards of <b>one rank</b> can go <b>together</b>."
        ),
        "play 44",
        "play 7",
    ),
    Step(
        N_(
            "A <b>7</b> goes on anything, and the next card must be <b>7 or lower</b>. "
            "Your queen is too high, so you <b>pick up</b> the pile."
        ),
        "pickup",
        "play 44",
    ),
    Step(
        N_(
            "That starts a new pile. Add the 4s that you picked up: "
            "<b>four of a kind</b> in a row burn the pile too."
        ),
        "play 44",
    ),
    Step(
        N_("You play again. Both cards fit, but <b>keep a special card</b> for when you are stuck."),
        "play Q",
        "play K",
    ),
    Step(N_("Now that pays off: your 7 goes on anything, even a king."), "play 7", "pickup"),
    Step(
        N_(
            "With the stock and your hand empty, you play your <b>face-up cards</b>. "
            "A real game begins by putting your best ones there. Aces are high."
        ),
        "play AAA",
        "play 7",
    ),
    Step(
        N_(
            "Last, you <b>flip</b> your face-down cards, blind: three in a real game, one here. "
            "A card that does not fit means picking up the pile."
        ),
        "flip 0",
    ),
)


def _seat(hand: str, up: str, down: str) -> Seat:
    return Seat(in_order(parse_cards(hand)), in_order(parse_cards(up)), parse_cards(down))


# The stock brings each special card just as it is taught.
_START = Position(
    RULES,
    (_seat("4h 4d 8h", "Ah Ad Ac", "5d"), _seat("9s Js Ks", "9d Jd Kd", "6h")),
    stock=parse_cards("2s 7c 3h 4s Td 4c Qc"),
    pile=parse_cards("6c"),
    phase="play",
    turn=0,
)


class Scene(NamedTuple):
    game: View  # the learner's
    news: Event | None = None  # their burn, or else the computer's move


@cache
def scenes() -> list[Scene]:
    """One before each step, and one of the end."""
    position, found = _START, [Scene(view(_START, 0))]
    for step in STEPS:
        position, events = apply(position, 0, step.move)
        if step.answer:
            position, events = apply(position, 1, parse_move(step.answer))
        found.append(Scene(view(position, 0), events[-1]))
    return found
