"""A message of the group's log."""

from tgbot.chat.buttons.lobby import Join
from tgbot.chat.buttons.play import PeekAtHand, ShowTable
from tgbot.chat.screen import Button, Screen
from tgbot.views.table_view import TableView
from tgbot.wording import table_text
from tgbot.wording.labels import Labels, table_label
from tgbot.wording.text import length, lines, paragraphs

# Telegram takes 4,096 characters and 100 entities. The rest is for the heading and the footer, and for
# names and a language that change while the message is still being edited.
_CHARACTERS = 3000
_ENTITIES = 90


def fits_one_message(told: list[str]) -> bool:
    text = "\n".join(told)
    return length(text) <= _CHARACTERS and text.count("</") + text.count("@") <= _ENTITIES


def log_screen(table: TableView, told: list[str], caught_up: bool) -> Screen:
    labels = Labels(table)
    _, game = labels.language, table.view
    text = lines(table_label(_, table), *told)
    if table.stage != "playing" or not caught_up:
        return Screen(text or (_("That game is over.") if caught_up else _("Continued below ↓")))
    if game.phase == "play":
        footer = lines(table_text.pile_line(_, game), table_text.waiting_line(labels, table))
    else:  # naming those who are not ready would cost an edit for each; the board does that
        footer = "" if table.paused else _("Play starts when everyone is ready.")
    watch = Button(_("Table"), ShowTable(table.id).data, app=f"table={table.id}")
    buttons = [Button(_("My hand"), PeekAtHand(table.id).data), watch]
    if table.has_open_seat:
        buttons.append(Button(_("Take a seat"), Join(table.id).data))
    return Screen(paragraphs(text, footer) or _("The game is paused until someone is back."), [buttons])
