"""Short exchanges: confirmations, the ⋯ menu, nudges."""

from collections.abc import Sequence

from tgbot.actions.timing.absence import Nudged
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import AskToLeave, CallTime, CancelGame, KeepGame, LeaveGame, OpenGame, Stay
from tgbot.chat.screens.labels import Labels, table_label
from tgbot.chat.screens.layout import bold, lines
from tgbot.chat.screens.times import moment
from tgbot.model.screen import Button, Screen
from tgbot.views.table_view import TableView


def more_screen(table: TableView) -> Screen:
    labels = Labels(table)
    _ = labels.language
    keyboard = [
        [Button(_("Settings"), OpenSettings("main").data), Button(_("Away…"), OpenSettings("away").data)],
        [
            Button(_("Back to the game"), OpenGame(table.id).data),
            Button(_("Leave the game…"), AskToLeave(table.id).data),
        ],
    ]
    return Screen(bold(labels.title), keyboard)


def leave_question(table: TableView, seat: int, user: int) -> Screen:
    labels = Labels(table)
    _ = labels.language
    text = _(
        "{name}, leave the game in {table}? You would take last place, and cannot come back.",
        name=labels.names[seat],
        table=labels.title,
    )
    return Screen(
        text,
        [[Button(_("Leave"), LeaveGame(table.id, user).data, "danger"), Button(_("Stay"), Stay(user).data)]],
    )


def cancel_question(table: TableView) -> Screen:
    labels = Labels(table)
    _ = labels.language
    text = lines(
        table_label(_, table),
        _("Cancel this game for everyone? It will not count."),
        _("Playing: {names}", names=", ".join(labels.names)),
    )
    buttons = [
        Button(_("Cancel the game"), CancelGame(table.id).data, "danger"),
        Button(_("Keep it"), KeepGame(table.id).data),
    ]
    return Screen(text, [buttons])


def nudge_report(table: TableView, results: Sequence[Nudged], overdue: bool) -> Screen:
    labels = Labels(table)
    _ = labels.language
    told = []
    for seat, outcome, until in results:
        name = labels.names[seat]
        if until:
            told.append(
                _(
                    "🌙 {name} is resting until {time}, so I did not ring.",
                    name=name,
                    time=moment(_, until, table.now),
                )
            )
        elif outcome == "rung":
            told.append(_("👋 {name} has had a nudge.", name=name))
        elif outcome == "already":
            told.append(_("{name} has had a nudge this turn already.", name=name))
        else:
            told.append(_("Next: {name}. Only players can nudge.", name=name))
    keyboard = (
        [[Button(_("Let the stand-in move (host or admin)"), CallTime(table.id).data)]] if overdue else []
    )
    return Screen(lines(table_label(_, table), *told), keyboard)
