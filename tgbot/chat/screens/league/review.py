"""A review of the reader's play."""

from core.cards import show_rank
from core.computer.review import Goal
from core.moves import Draw, Move, Pickup, Play, Stack, parse_move
from tgbot.chat.buttons.league import ReviewGame
from tgbot.chat.screen import Button, Screen
from tgbot.model.league.review import Review, Slip
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines


def review_screen(labels: Labels, review: Review) -> Screen:
    _ = labels.language
    heading = bold(_("🔎 Review of your game in {table}", table=labels.title))
    if review.stage == "working":
        return Screen(
            lines(heading, _("I am looking again at each of your choices. The result will come here."))
        )
    if review.stage == "failed":
        again = Button(_("Try again"), ReviewGame(review.table).data)
        return Screen(lines(heading, _("I could not finish this review.")), [[again]])
    if not review.slips:
        return Screen(
            lines(heading, _("Nothing stands out: I found no play that was clearly better than yours."))
        )
    found = _.plural(
        "Knowing only what you knew then, I found {n} turn where another play was clearly better.",
        "Knowing only what you knew then, I found {n} turns where another play was clearly better.",
        len(review.slips),
    )
    return Screen(lines(heading, found))


def slip_caption(_: Language, goal: Goal, slip: Slip) -> Screen:
    def chance(share: float) -> str:
        # An estimate is never a certainty.
        percent = min(max(round(100 * share), 1), 99)
        if goal == "win":
            return _("about {percent}% to win", percent=percent)
        return _("about {percent}% not to come last", percent=percent)

    played, better = (bold(_move(_, parse_move(each))) for each in (slip.played, slip.better))
    return Screen(
        lines(
            _("Your play: {move}, {chance}", move=played, chance=chance(slip.played_chance)),
            _("Better: {move}, {chance}", move=better, chance=chance(slip.better_chance)),
            _(reason.text, **reason.values) if (reason := slip.reason) else "",
        )
    )


def _move(_: Language, move: Move) -> str:
    if isinstance(move, Play):
        return " ".join([show_rank(move.rank)] * move.count)
    if isinstance(move, Stack):
        return _("Stack {cards}", cards=" ".join([show_rank(move.rank)] * move.count))
    if isinstance(move, Draw):
        return _("🎲 Draw from the stock")
    if isinstance(move, Pickup) and move.face_up is not None:
        return _("Pick up + {rank}", rank=show_rank(move.face_up))
    return _("Pick up the pile")
