"""Lists of a player's tables."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import ShowLobby
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.chat.screens.lobby.welcome import ways_to_start
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.plans import prompt_note
from tgbot.wording.table_text import deadline, result_headline, task, waiting_line
from tgbot.wording.text import bold, lines, paragraphs

_MOST_LISTED = 12


def games_screen(_: Language, tables: Sequence[TableView], bot: str) -> Screen:
    if not tables:
        return Screen(_("You are not in any game."), ways_to_start(_, bot))
    return _listing(_("Your games"), tables, names_next=True)


def briefing_screen(tables: Sequence[TableView], is_reminder: bool) -> Screen:
    """Whose turn it is elsewhere is left out, since this is not edited for that."""
    _, count = Labels(tables[0]).language, len(tables)
    if not all(map(_is_waiting, tables)):
        headline = _("⏰ Your games") if is_reminder else _("☀️ News from your games")
    elif is_reminder:
        headline = _.plural("⏰ {n} game is waiting for you", "⏰ {n} games are waiting for you", count)
    else:
        headline = _.plural("☀️ {n} game is waiting for you", "☀️ {n} games are waiting for you", count)
    return _listing(headline, tables, names_next=False)


def _listing(headline: str, tables: Sequence[TableView], names_next: bool) -> Screen:
    """Each game has its button, but only so many fit in the text."""
    ordered = sorted(tables, key=_urgency)
    states = [lines(_heading(table), _state(table, names_next)) for table in ordered[:_MOST_LISTED]]
    rest = "…" if len(tables) > _MOST_LISTED else ""
    return Screen(paragraphs(bold(headline), *states, rest), _buttons(ordered))


def _is_waiting(table: TableView) -> bool:
    return table.me.wait is not None and table.me.wait.move_at is None


def _urgency(table: TableView) -> tuple[bool, bool, bool, float]:
    return not _is_waiting(table), table.me.wait is None, table.stage == "lobby", table.until or 1e12


def _heading(table: TableView) -> str:
    labels = Labels(table)
    if table.stage == "finished":
        return bold(result_headline(labels, table))
    return f"👉 {bold(labels.title)}" if table.me.wait else bold(labels.title)


def _state(table: TableView, names_next: bool) -> str:
    labels = Labels(table)
    _ = labels.language
    if table.stage == "lobby":
        return _("Waiting for the deal")
    if table.stage != "playing":
        return _("That game is over.") if table.stage == "closed" else ""
    if wait := table.me.wait:
        when = prompt_note(_, table) if wait.move_at or wait.plan_at else deadline(_, table)
        return lines(_("Your turn: {task}", task=task(_, table.view)), when)
    if table.paused:
        return _("The game is paused until someone is back.")
    stands_in = table.seats[table.view.me or 0].absent or table.me.profile.asking == "autopilot"
    has_stand_in = stands_in and table.home.has_clock
    return lines(
        "💤 " + _("The stand-in plays for you.") if has_stand_in else "",
        waiting_line(labels, table) if names_next and not table.live else _("Not your turn"),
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
