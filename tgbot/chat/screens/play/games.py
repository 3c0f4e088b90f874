"""Lists of a player's tables."""

from collections.abc import Sequence

from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screens.labels import Labels
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, lines, paragraphs
from tgbot.chat.screens.lobby.welcome import ways_to_start
from tgbot.chat.screens.play.private import task
from tgbot.chat.screens.play.table_text import waiting_line
from tgbot.chat.screens.times import moment
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.views.table_view import TableView

_MOST_LISTED = 12


def games_screen(_: Language, tables: Sequence[TableView], bot: str) -> Screen:
    if not tables:
        return Screen(_("You are not in any game."), ways_to_start(_, bot))
    ordered = sorted(
        tables, key=lambda table: (table.me.wait is None, table.stage == "lobby", table.until or 1e12)
    )
    return _listing(_("Your games"), ordered)


def morning_screen(tables: Sequence[TableView]) -> Screen:
    _ = Labels(tables[0]).language
    headline = _.plural("☀️ {n} game is waiting for you", "☀️ {n} games are waiting for you", len(tables))
    return _listing(headline, tables)


def _listing(headline: str, tables: Sequence[TableView]) -> Screen:
    """Each game has its button, but only so many fit in the text."""
    rest = "…" if len(tables) > _MOST_LISTED else ""
    return Screen(paragraphs(bold(headline), *map(_state, tables[:_MOST_LISTED]), rest), _buttons(tables))


def _state(table: TableView) -> str:
    labels = Labels(table)
    _ = labels.language
    if table.stage == "lobby":
        return lines(labels.title, _("Waiting for the deal"))
    if table.me.wait is None:
        return lines(
            labels.title, waiting_line(labels, table) or _("The game is paused until someone is back.")
        )
    until = (
        _("⏱ Until {time}", time=moment(_, table.until, table.now, table.me.profile.zone))
        if table.until
        else ""
    )
    return lines(f"👉 {bold(labels.title)}", _("Your turn: {task}", task=task(_, table)), until)


def _buttons(tables: Sequence[TableView]) -> Keyboard:
    return [
        [Button(("👉 " if table.me.wait else "") + Labels(table).plain_title, OpenGame(table.id).data)]
        for table in tables
        if table.stage == "playing"
    ]
