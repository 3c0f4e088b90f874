"""The ⋯ menu. It opens in the game's own message, so that the chat has one set of buttons."""

from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import InMenu, Nudge, PictureTurns, ShowTable
from tgbot.chat.buttons.rules import ShowRules
from tgbot.chat.buttons.teaching import ShowSeen
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.play.plans import plan_buttons
from tgbot.chat.screens.play.questions import leave_question
from tgbot.views.table_view import TableView
from tgbot.wording import table_text
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.rules import specials
from tgbot.wording.text import bold, lines, paragraphs


def menu_page(labels: Labels, table: TableView) -> Screen:
    """It is edited at every move for as long as it is open, so it can say who is awaited."""
    _, game, me = labels.language, table.view, table.me
    assert game.me is not None
    is_in, is_host = bool(game.seats[game.me].size), table.seats[game.me].host and table.home.has_result
    can_nudge = not table.live and any(each.seat != game.me for each in table_text.awaited_people(table))
    text = paragraphs(
        lines(bold(labels.title), table_text.wait_in_full(labels, table)),
        specials(_, game.rules),
        _("💬 To say something at the table, just type it.") if table.has_talk and me.in_group else "",
    )
    keyboard = [
        [Button(_("Table"), ShowTable(table.id).data), Button(_("Rules"), ShowRules(table.id).data)],
        [story_button(_, table), Button(_("Cards seen"), ShowSeen(table.id).data)],
        [Button(_("Nudge"), Nudge(table.id).data)] * can_nudge + plan_buttons(_, table),
        [_picture_switch(_, table), Button(_("Settings"), OpenSettings("main").data)],
        [Button(_("Leave…"), InMenu(table.id, "leave").data)] * is_in
        + [Button(_("Cancel the game…"), InMenu(table.id, "cancel").data)] * is_host,
        [back_button(_, table)],
    ]
    return Screen(text, list(filter(None, keyboard)))


def leave_page(_: Language, table: TableView) -> Screen:
    question = leave_question(table, table.view.me or 0, table.me.user or 0).text
    leave = Button(_("Leave"), InMenu(table.id, "resign").data, "danger")
    return Screen(question, [[leave, Button(_("Stay"), InMenu(table.id, "back").data)]])


def story_button(_: Language, table: TableView) -> Button:
    return Button(_("All moves"), InMenu(table.id, "story").data)


def back_button(_: Language, table: TableView) -> Button:
    return Button(_("Back to the game"), InMenu(table.id, "back").data)


def _picture_switch(_: Language, table: TableView) -> Button:
    if table.me.profile.pictures:
        return Button(_("Turns as text"), PictureTurns(table.id, "off").data)
    return Button(_("Turns as pictures"), PictureTurns(table.id, "on").data)
