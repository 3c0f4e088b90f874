"""The end of a game."""

from core.computer.levels import LEVELS
from tgbot.actions.league.places import losers
from tgbot.chat.buttons.league import ShowStats
from tgbot.chat.buttons.lobby import Practise, Rematch
from tgbot.chat.screens.labels import LEVEL_NAMES, Labels, losers_title, table_label
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, lines, paragraphs
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.views.table_view import TableView


def places(labels: Labels, table: TableView) -> str:
    _, game = labels.language, table.view
    ranking = []
    for place, seat in enumerate(game.places, 1):
        left = game.seats[seat].size
        note = _("left") if seat in game.resigned else _.plural("{n} card", "{n} cards", left) if left else ""
        ranking.append(f"{place}. {labels.names[seat]}" + (f" · {note}" if note else ""))
    people = [index for index, seat in enumerate(table.seats) if not seat.computer]
    title = f"{losers_title(_, table.style.game)}: {labels.list_of(losers(game, people))}"
    return paragraphs(lines(*ranking), bold(title))


def result_screen(table: TableView) -> Screen:
    labels = Labels(table)
    _ = labels.language
    headline = bold(_("🏆 {name} wins!", name=labels.names[table.view.places[0]]))
    buttons = [Button(_("Rematch"), Rematch(table.id).data, "primary"), Button(_("Stats"), ShowStats().data)]
    return Screen(paragraphs(lines(table_label(_, table), headline), places(labels, table)), [buttons])


def solo_again(_: Language, table: TableView) -> Keyboard:
    return [
        [Button(_("Again: {level}", level=_(LEVEL_NAMES[level])), Practise(table.rules.preset, level).data)]
        for level in LEVELS
    ]


def record_caption(table: TableView) -> str:
    return Labels(table).language(
        "The last game, card by card. <code>shithead replay</code> reads this file."
    )
