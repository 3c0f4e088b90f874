"""The end of a game."""

from core.computer.levels import LEVELS
from tgbot.message import Button, Keyboard, Screen
from tgbot.screens.cast import LEVEL_NAMES, Cast, losers_title, table_label
from tgbot.screens.language import Language
from tgbot.screens.layout import bold, lines, paragraphs
from tgbot.tables.ending import losers
from tgbot.tables.scene import Scene


def places(cast: Cast, scene: Scene) -> str:
    _, game = cast.language, scene.view
    ranking = []
    for place, seat in enumerate(game.places, 1):
        left = game.seats[seat].size
        note = _("left") if seat in game.resigned else _.plural("{n} card", "{n} cards", left) if left else ""
        ranking.append(f"{place}. {cast.names[seat]}" + (f" · {note}" if note else ""))
    title = f"{losers_title(_, scene.style.game)}: {cast.list_of(losers(game))}"
    return paragraphs(lines(*ranking), bold(title))


def result_screen(scene: Scene) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    headline = bold(_("🏆 {name} wins!", name=cast.names[scene.view.places[0]]))
    buttons = [Button(_("Rematch"), f"again:{scene.id}", "primary"), Button(_("Stats"), "stats")]
    return Screen(paragraphs(lines(table_label(_, scene), headline), places(cast, scene)), [buttons])


def solo_again(_: Language, scene: Scene) -> Keyboard:
    return [
        [Button(_("Again: {level}", level=_(LEVEL_NAMES[level])), f"solo:{scene.rules.preset}:{level}")]
        for level in LEVELS
    ]


def record_caption(scene: Scene) -> str:
    return Cast(scene).language("The last game, card by card. <code>shithead replay</code> reads this file.")
