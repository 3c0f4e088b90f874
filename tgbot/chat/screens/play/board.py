"""A group's board: its lobbies and games, and whom each is waiting for."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import Join, NewGame
from tgbot.chat.buttons.play import Nudge, PeekAtHand
from tgbot.chat.screen import Button, Screen
from tgbot.views.table_view import Awaited, TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import moment, plain_moment

# Telegram takes 100 entities a message, and every time on the board is one.
_MOST_AWAITED = 4


def board_screen(
    _: Language, tables: Sequence[TableView], as_of: float | None, bot: str, may_pin: bool
) -> Screen:
    """`as_of` is for a board that is not kept current."""
    numbered = len(tables) > 1
    keyboard = [_buttons(_, table, numbered) for table in tables]
    if not any(table.stage == "lobby" for table in tables):
        keyboard.append([Button(_("New game"), NewGame().data)])
    text = paragraphs(
        *([_row(_, table, numbered) for table in tables] or [_("No game is running here.")]),
        _("<i>As of {time}.</i> /games@{bot} shows it afresh.", time=moment(_, as_of, as_of), bot=bot)
        if as_of
        else "",
        "" if may_pin else _("If an admin lets me pin messages, I keep this board current."),
    )
    return Screen(text, keyboard)


def _row(_: Language, table: TableView, numbered: bool) -> str:
    labels = Labels(table)
    number = _("Table {number}", number=table.number or 1) + " · " if numbered else ""
    if table.stage == "lobby":
        start = table.lobby.deal_at or 0
        when = _("🕗 Starts at {time}.", time=moment(_, start, table.now)) if start > table.now else ""
        return lines(bold(number + _("Waiting for the deal")), ", ".join(labels.names), when)
    names = labels.list_of([index for index, cards in enumerate(table.view.seats) if cards.size])
    heading = bold(number + _("Playing: {names}", names=names))
    if table.paused:
        return lines(heading, _("The game is paused until someone is back."))
    rest = labels.list_of([each.seat for each in table.awaited[_MOST_AWAITED:]])
    waits = lines(
        *(_wait(_, table, each, labels.names[each.seat]) for each in table.awaited[:_MOST_AWAITED]),
        _("⏳ Also waiting for {names}", names=rest) if rest else "",
    )
    # The bar of a pinned message shows only its first words.
    return lines(heading, waits) if numbered else lines(waits, heading)


def _wait(_: Language, table: TableView, wait: Awaited, name: str) -> str:
    seat, now = table.seats[wait.seat], table.now
    fallback = plain_moment(_, wait.since, now, None)
    asked = f'<tg-time unix="{int(wait.since)}" format="r">{fallback}</tg-time>'
    if seat.away:
        resting = _("🏖 Away until {time}", time=moment(_, seat.away.until, now))
    elif wait.resting_until:
        resting = _("🌙 Asleep until {time}", time=moment(_, wait.resting_until, now))
    else:
        resting = ""
    return lines(
        _("⏳ Waiting for {name}, asked {time}", name=bold(name), time=asked),
        resting,
        _("⏱ Until {time}", time=moment(_, wait.until, now)) if wait.until else "",
    )


def _buttons(_: Language, table: TableView, numbered: bool) -> list[Button]:
    number = f"{table.number or 1} · " if numbered else ""
    if table.stage == "lobby":
        return [Button(number + _("Join"), Join(table.id).data, "primary")]
    return [
        Button(number + _("My hand"), PeekAtHand(table.id).data),
        *([] if table.paused else [Button(_("Nudge"), Nudge(table.id).data)]),
        Button(_("Join"), Join(table.id).data),
    ]
