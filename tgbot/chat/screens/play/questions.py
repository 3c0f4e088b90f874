"""Short exchanges: leaving, cancelling and nudging."""

from collections.abc import Sequence

from tgbot.actions.play.absence import Nudged
from tgbot.chat.buttons.play import CallTime, CancelGame, KeepGame, LeaveGame, Stay
from tgbot.chat.screen import Button, Screen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, table_label
from tgbot.wording.language import N_, Language
from tgbot.wording.story import cancellation
from tgbot.wording.text import bold, length, lines
from tgbot.wording.times import moment, rough_duration

_POP_UP = 198  # characters, leaving room for a last line of dots
_NUDGED = {
    "rung": N_("👋 {name} has had a nudge."),
    "already": N_("{name} has had a nudge this turn already."),
    "reminded": N_("{name} has just been reminded, so I did not ring again."),
    "resting": N_("🌙 {name} is resting until {time}, so I did not ring."),
    "unreachable": N_("📵 I cannot message {name}, so there was no nudge."),
    "onlooker": N_("Next: {name}. Only players can nudge."),
}


def leave_question(table: TableView, seat: int, user: int) -> Screen:
    labels = Labels(table)
    _ = labels.language
    if table.home.is_daily:
        text = N_("Give up this deal? You get no second attempt.")
    elif table.view.resigned:
        text = N_("{name}, leave the game in {table}? You would share last place, and cannot come back.")
    else:
        text = N_("{name}, leave the game in {table}? You would take last place, and cannot come back.")
    buttons = [
        Button(_("Leave"), LeaveGame(table.id, user).data, "danger"),
        Button(_("Stay"), Stay(user, table.id).data),
    ]
    return Screen(_(text, name=labels.names[seat], table=labels.title), [buttons])


def _heading(labels: Labels, table: TableView) -> str:
    return bold(labels.title) if table.seat else table_label(labels.language, table)


def cancelled(table: TableView, seat: int | None) -> Screen:
    labels = Labels(table)
    return Screen(lines(_heading(labels, table), cancellation(labels, table, seat)))


def cancel_question(table: TableView, state: str) -> Screen:
    labels = Labels(table)
    _, left = labels.language, table.game.resigned if table.game else ()
    text = lines(
        _heading(labels, table),
        _("Cancel this game for everyone? It will not count."),
        _("Playing: {names}", names=labels.list_of([at for at in range(len(table.seats)) if at not in left])),
    )
    buttons = [
        Button(_("Cancel the game"), CancelGame(table.id, state).data, "danger"),
        Button(_("Keep it"), KeepGame(table.id).data),
    ]
    return Screen(text, [buttons])


def nudge_report(table: TableView, results: Sequence[Nudged], overdue: bool) -> Screen:
    labels = Labels(table)
    _, zone = labels.language, table.seat.profile.zone if table.seat else None
    told = [
        _(_NUDGED[outcome], name=labels.names[seat], time=moment(_, until, table.now, zone) if until else "")
        for seat, outcome, until in results
    ]
    keyboard = (
        [[Button(_("Let the stand-in move (host or admin)"), CallTime(table.id).data)]] if overdue else []
    )
    return Screen(lines(_heading(labels, table), *told), keyboard)


def nudge_pop_up(_: Language, table: TableView, results: Sequence[Nudged]) -> str:
    """Plain text, with as many whole lines as fit."""
    labels, told = Labels(table), []
    for seat, outcome, until in results:
        text = (
            N_("🌙 {name} is resting for another {time}, so I did not ring.") if until else _NUDGED[outcome]
        )
        told.append(
            _(
                text,
                name=labels.plain_names[seat],
                time=rough_duration(_, (until or 0) - table.now) if until else "",
            )
        )
        if length(lines(*told)) > _POP_UP:
            return lines(*told[:-1], "…")
    return lines(*told)
