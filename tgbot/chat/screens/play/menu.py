"""The ⋯ menu. It opens in the game's own message, so that the chat has one set of buttons."""

from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.private import InMenu, PictureTurns
from tgbot.chat.screen import Button, PageKind, Screen
from tgbot.chat.screens.play.questions import leave_question
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.text import paragraphs


def with_menu(_: Language, table: TableView, screen: Screen, page: PageKind | None) -> Screen:
    """The screen of a running game, under the menu if that is open."""
    back = InMenu(table.id, "back").data
    if page == "leave":
        question = leave_question(table, table.view.me or 0, table.me.user or 0).text
        leave = Button(_("Leave"), InMenu(table.id, "resign").data, "danger")
        return Screen(paragraphs(screen.text, question), [[leave, Button(_("Stay"), back)]])
    if page != "menu":
        return screen
    keyboard = [
        [Button(_("Settings"), OpenSettings("main").data), Button(_("Away…"), OpenSettings("away").data)],
        [picture_switch(_, table)],
        [Button(_("Back to the game"), back), Button(_("Leave the game…"), InMenu(table.id, "leave").data)],
    ]
    return Screen(screen.text, keyboard)


def picture_switch(_: Language, table: TableView) -> Button:
    if table.me.profile.pictures:
        return Button(_("Show my turns as text"), PictureTurns(table.id, "off").data)
    return Button(_("🖼 Show my turns as pictures"), PictureTurns(table.id, "on").data)
