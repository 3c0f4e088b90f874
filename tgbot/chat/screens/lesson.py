"""The lesson's captions and buttons."""

from collections import Counter
from html import escape

from core.cards import ranks_of, show_cards
from core.events import Burned, Event, PickedUp, Played
from core.moves import Move, Play
from core.view import View
from tgbot.chat.buttons.lobby import NewGame, Practise
from tgbot.chat.buttons.teaching import BackToTable, LessonMove
from tgbot.chat.screen import Button, Screen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import group_name
from tgbot.wording.language import Language
from tgbot.wording.lesson import RULES, STEPS, scenes
from tgbot.wording.rules import rules_name, specials
from tgbot.wording.table_text import move_label, needed
from tgbot.wording.text import bold, lines, paragraphs


def lesson_names(_: Language) -> list[str]:
    return [_("You"), _("Computer")]


def lesson_title(_: Language, step: int) -> str:
    return (
        _("Lesson: {step} of {steps}", step=step + 1, steps=len(STEPS)) if step < len(STEPS) else _("Lesson")
    )


def step_screen(_: Language, step: int) -> Screen:
    """It says enough to be followed without its picture."""
    game, news = scenes()[step]
    cards = ""
    if game.hand:
        cards = _("Your hand: {cards}", cards=bold(show_cards(game.hand)))
    elif game.up:
        cards = _("Face up: {cards}", cards=bold(show_cards(game.up)))
    buttons = [Button(move_label(_, game, move), LessonMove(step, str(move)).data) for move in offered(game)]
    return Screen(paragraphs(_told(_, game, news), _(STEPS[step].line), cards), [buttons])


def offered(game: View) -> list[Move]:
    """Also the cards that do not fit, so that there is something to work out."""
    plays: list[Move] = [Play(*each) for each in Counter(ranks_of(game.hand or game.up)).items()]
    return plays + [move for move in game.legal if not isinstance(move, Play)]


def correction(_: Language, step: int, tapped: Move) -> str:
    """Plain text, for a move that is not the step's."""
    game = scenes()[step].game
    if tapped in game.legal:
        return _("That fits too, but this time try {move}.", move=move_label(_, game, STEPS[step].move))
    return _("That does not fit. The pile takes {cards}.", cards=needed(_, game))


def end_screen(_: Language, table: TableView | None) -> Screen:
    """`table` is one that they sit at, or can join."""
    practise = Button(_("Practise against the computer"), Practise(RULES.preset, "easy").data)
    keyboard = [[practise], [Button(_("Play with friends"), NewGame().data)]]
    rules = specials(_, RULES)
    way_back = ""
    if table and table.terms.rules != RULES:
        name = rules_name(_, table.terms.rules, table.terms.rules_name)
        rules = lines(
            _("Your table plays {name}, where some rules differ.", name=name), specials(_, table.rules)
        )
    if table and table.seat:
        keyboard = [[Button(_("Back to my table"), BackToTable(table.id).data)], [practise]]
    elif table:
        way_back = _(
            "To play, join the game in {group}.", group=escape(group_name(_, table.style.title), quote=False)
        )
        keyboard = [[practise]]
    keyboard[0] = [keyboard[0][0]._replace(style="primary")]
    won = _("🏆 Your {card} fits, and you win!", card=show_cards(scenes()[-1].game.pile[-1:]))
    ready = _("That is all you need. In a real game, I offer only the moves that fit.")
    return Screen(paragraphs(bold(won), rules, lines(ready, way_back)), keyboard)


def _told(_: Language, game: View, news: Event | None) -> str:
    match news:
        case Played(cards=cards):
            return _("The computer played {cards}", cards=show_cards(cards))
        case PickedUp():
            return _("The computer could not go lower, and picked up the pile")
        case Burned(cards=cards):
            return _.plural("🔥 You burned {n} card", "🔥 You burned {n} cards", len(cards))
    return _("The pile starts with {card}", card=show_cards(game.pile))
