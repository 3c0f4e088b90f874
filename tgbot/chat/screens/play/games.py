"""Lists of a player's tables."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import ShowLobby
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.chat.screens.lobby.welcome import ways_to_start
from tgbot.chat.screens.play.coming import prompt_note
from tgbot.chat.screens.play.private import deadline
from tgbot.chat.screens.play.recount import Story, recount
from tgbot.model.journal import Entry
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.table_text import result_headline, task, waiting_line
from tgbot.wording.text import bold, length, lines, paragraphs

_MOST_LISTED = 12
_MOST_LINES = 12
_ROOM = 3800  # characters, of Telegram's 4,096


def games_screen(_: Language, tables: Sequence[TableView], bot: str) -> Screen:
    if not tables:
        return Screen(_("You are not in any game."), ways_to_start(_, bot))
    ordered = sorted(tables, key=_urgency)
    states = [lines(_heading(table), _state(table)) for table in ordered]
    return _listing(_("Your games"), states, ordered)


def briefing_screen(
    games: Sequence[tuple[TableView, Sequence[Entry]]], is_reminder: bool, bot: str
) -> Screen:
    """Each game with its news. Whose turn it is elsewhere is left out, since this is not edited for that."""
    games = sorted(games, key=lambda game: _urgency(game[0]))
    tables = [table for table, _news in games]
    _, waiting = Labels(tables[0]).language, sum(map(_is_waiting, tables))
    if not waiting:
        headline = _("☀️ News from your games")
    elif is_reminder:
        headline = _.plural("⏰ {n} game is waiting for you", "⏰ {n} games are waiting for you", waiting)
    else:
        headline = _.plural("☀️ {n} game is waiting for you", "☀️ {n} games are waiting for you", waiting)
    frames = [(_heading(table), _state(table) if table.me.wait else "") for table in tables[:_MOST_LISTED]]
    room = (_ROOM - sum(length(lines(*frame)) for frame in frames)) // len(frames)
    states = [
        lines(heading, recount(table, Labels(table), Story(news), bot, _MOST_LINES, room), state)
        for (heading, state), (table, news) in zip(frames, games, strict=False)
    ]
    return _listing(headline, states, tables)


def _listing(headline: str, states: Sequence[str], tables: Sequence[TableView]) -> Screen:
    """Each game has its button, but only so many fit in the text."""
    rest = "…" if len(tables) > _MOST_LISTED else ""
    return Screen(paragraphs(bold(headline), *states[:_MOST_LISTED], rest), _buttons(tables))


def _is_waiting(table: TableView) -> bool:
    return table.me.wait is not None and table.me.wait.move_at is None


def _urgency(table: TableView) -> tuple[bool, bool, bool, float]:
    return not _is_waiting(table), table.me.wait is None, table.stage == "lobby", table.until or 1e12


def _heading(table: TableView) -> str:
    labels = Labels(table)
    if table.stage == "finished":
        return bold(result_headline(labels, table))
    return f"👉 {bold(labels.title)}" if table.me.wait else bold(labels.title)


def _state(table: TableView) -> str:
    labels = Labels(table)
    _ = labels.language
    if table.stage == "lobby":
        return _("Waiting for the deal")
    if table.me.wait:
        when = prompt_note(_, table) if table.me.wait.move_at else deadline(_, table)
        return lines(_("Your turn: {task}", task=task(_, table.view)), when)
    if table.paused:
        return _("The game is paused until someone is back.")
    stands_in = table.seats[table.view.me or 0].absent or table.me.profile.asking == "autopilot"
    has_stand_in = stands_in and table.home.has_clock
    return lines(
        "💤 " + _("The stand-in plays for you.") if has_stand_in else "", waiting_line(labels, table)
    )


def _buttons(tables: Sequence[TableView]) -> Keyboard:
    return [
        [
            Button(
                ("👉 " if table.me.wait else "") + Labels(table).plain_title,
                (ShowLobby if table.stage == "lobby" else OpenGame)(table.id).data,
            )
        ]
        for table in tables
    ]
