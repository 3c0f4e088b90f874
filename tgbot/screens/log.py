"""A message of the group's log."""

from tgbot.message import Button, Screen
from tgbot.screens import board
from tgbot.screens.cast import Cast, table_label
from tgbot.screens.layout import length, lines, paragraphs
from tgbot.tables.scene import Scene

# Telegram takes 4,096 characters and 100 entities. The rest is for the heading and the footer, and for
# names and a language that change while the message is still being edited.
_CHARACTERS = 3000
_ENTITIES = 90


def fits_one_message(told: list[str]) -> bool:
    text = "\n".join(told)
    return length(text) <= _CHARACTERS and text.count("</") + text.count("@") <= _ENTITIES


def log_screen(scene: Scene, told: list[str], caught_up: bool) -> Screen:
    cast = Cast(scene)
    _, game = cast.language, scene.view
    text = lines(table_label(_, scene), *told)
    if scene.stage != "playing" or not caught_up:
        return Screen(text or _("That game is over."))
    footer = lines(board.pile_line(_, game) if game.phase == "play" else "", board.waiting_line(cast, scene))
    buttons = [Button(_("My hand"), f"peek:{scene.id}"), Button(_("Table"), f"table:{scene.id}")]
    return Screen(paragraphs(text, footer) or _("The game is paused until someone is back."), [buttons])
