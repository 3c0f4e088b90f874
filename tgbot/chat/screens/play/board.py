"""A group's board: its lobbies and games, and whom each is waiting for."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import Join, NewGame
from tgbot.chat.buttons.play import Nudge, PeekAtHand
from tgbot.chat.screens.labels import Labels
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, lines, paragraphs
from tgbot.chat.screens.times import moment, plain_moment
from tgbot.model.screen import Button, Screen
from tgbot.views.board import BoardRow
from tgbot.views.table_view import TableView

# Telegram takes 100 entities a message, and every time on the board is one.
_MOST_AWAITED = 4


def board_screen(_: Language, rows: Sequence[BoardRow], as_of: float | None, bot: str) -> Screen:
    """`as_of` is for a board that is not kept current."""
    keyboard = [_buttons(_, row.table, numbered=len(rows) > 1) for row in rows]
    if not any(row.table.stage == "lobby" for row in rows):
        keyboard.append([Button(_("New game"), NewGame().data)])
    text = paragraphs(
        *([_row(_, row, numbered=len(rows) > 1) for row in rows] or [_("No game is running here.")]),
        _("<i>As of {time}.</i> /games@{bot} shows it afresh.", time=moment(_, as_of, as_of), bot=bot)
        if as_of
        else "",
    )
    return Screen(text, keyboard)


def _row(_: Language, row: BoardRow, numbered: bool) -> str:
    table, labels = row.table, Labels(row.table)
    number = _("Table {number}", number=table.number or 1) + " · " if numbered else ""
    names = ", ".join(labels.names)
    if table.stage == "lobby":
        return lines(bold(number + _("Waiting for the deal")), names)
    heading = bold(number + _("Playing: {names}", names=names))
    if table.paused:
        return lines(heading, _("The game is paused until someone is back."))
    awaited = [index for index, seat in enumerate(table.seats) if seat.waiting_since is not None]
    rest = labels.list_of(awaited[_MOST_AWAITED:])
    return lines(
        heading,
        *(_wait(_, row, index, labels.names[index]) for index in awaited[:_MOST_AWAITED]),
        _("⏳ Also waiting for {names}", names=rest) if rest else "",
    )


def _wait(_: Language, row: BoardRow, index: int, name: str) -> str:
    seat, now = row.table.seats[index], row.table.now
    assert seat.waiting_since is not None
    fallback = plain_moment(_, seat.waiting_since, now, None)
    asked = f'<tg-time unix="{int(seat.waiting_since)}" format="r">{fallback}</tg-time>'
    if seat.away:
        resting = _("🏖 Away until {time}", time=moment(_, seat.away.until, now))
    elif index in row.asleep:
        resting = _("🌙 Asleep until {time}", time=moment(_, row.asleep[index], now))
    else:
        resting = ""
    return lines(
        _("⏳ Waiting for {name}, asked {time}", name=bold(name), time=asked),
        resting,
        _("⏱ Until {time}", time=moment(_, seat.until, now)) if seat.until else "",
    )


def _buttons(_: Language, table: TableView, numbered: bool) -> list[Button]:
    number = f"{table.number or 1} · " if numbered else ""
    if table.stage == "lobby":
        return [Button(number + _("Join"), Join(table.id).data, "primary")]
    return [
        Button(number + _("Nudge"), Nudge(table.id).data),
        Button(_("My hand"), PeekAtHand(table.id).data),
        Button(_("Join"), Join(table.id).data),
    ]
