"""What the page's moves and buttons do: read the input, call one action, and answer."""

from collections.abc import Callable
from typing import TypeAlias

from core.cards import NotationError
from core.moves import Play, parse_move
from tgbot.actions import talk
from tgbot.actions.league.reviews import ask_for_review
from tgbot.actions.lobby import dealing, rematch
from tgbot.actions.people import arrival, preferences
from tgbot.actions.play import moves, watching
from tgbot.actions.refusal import Refusal
from tgbot.app.protocol import Answer, Button, Move, Open, Press, Say, Section, Sheet
from tgbot.app.steps import plain
from tgbot.app.visitors import Reader
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.rule_sheet import rules_text
from tgbot.wording.table_text import move_label

Outcome: TypeAlias = Answer | Sheet | Open
_Handler: TypeAlias = Callable[[Reader, str, str], Outcome | None]  # given a press's table and value

_BUTTONS: dict[str, _Handler] = {}


def perform(reader: Reader, request: Move | Say | Press) -> Outcome:
    if isinstance(request, Press):
        if request.button not in _BUTTONS:
            raise Refusal("dead_button")
        return _BUTTONS[request.button](reader, request.table or "", request.value) or Answer()
    if isinstance(request, Say):
        talk.say(reader.work, reader.actor, request.table, request.text)
    else:
        _move(reader, request)
    return Answer()


def _move(reader: Reader, request: Move) -> None:
    try:
        move = parse_move(request.move)
    except NotationError:
        raise Refusal("illegal_move") from None
    if request.snap and isinstance(move, Play):
        moves.snap(reader.work, reader.actor, request.table, request.token, move)
    else:
        moves.move(reader.work, reader.actor, request.table, request.token, move)


def _on(button: str) -> Callable[[_Handler], _Handler]:
    return lambda handler: _BUTTONS.setdefault(button, handler)


def _view(reader: Reader, table_id: str) -> TableView:
    table = watching.table_to_watch(reader.work, reader.actor, table_id)
    return table_view(table, table.seat_of(reader.actor.user), reader.work.now)


@_on("best")
def _best_cards_up(reader: Reader, table: str, token: str) -> None:
    moves.best_cards_up(reader.work, reader.actor, table, token)


@_on("hint")
def _hint(reader: Reader, table: str, token: str) -> Answer:
    _, (move, reason) = reader.language, moves.hint_for(reader.work, reader.actor, table, token)
    advice = _("💡 I would tap: {move}", move=move_label(_, _view(reader, table).view, move))
    return Answer(f"{advice}\n{_(reason.text, **reason.values)}", str(move))


@_on("back")
def _come_back(reader: Reader, table: str, value: str) -> None:
    arrival.return_to(reader.work, reader.actor, table)


@_on("react")
def _react(reader: Reader, table_id: str, reaction: str) -> None:
    """To the latest highlight. Its place is not sent to the page, since that counts others' swaps."""
    if (highlight := _view(reader, table_id).highlight) is None:
        raise Refusal("moment_passed")
    talk.react(reader.work, reader.actor, table_id, highlight.place, reaction)


@_on("rules")
def _rules(reader: Reader, table_id: str, value: str) -> Sheet:
    table = _view(reader, table_id)
    title, *parts = rules_text(reader.language, table.rules, name=table.terms.rules_name).split("\n\n")
    sections = []
    for part in parts:
        lines = part.splitlines()
        heading = lines.pop(0) if lines[0].endswith("</b>") else ""
        sections.append(Section(plain(heading), [plain(line) for line in lines]))
    return Sheet(plain(title), sections)


@_on("leave")
def _ask_before_leaving(reader: Reader, table: str, value: str) -> Sheet:
    _ = reader.language
    moves.held_seat(reader.work, reader.actor, table)
    leave = Button(_("Leave"), Press("resign", table), "danger")
    warning = _("You would come last, and cannot come back.")
    return Sheet(_("Leave the game?"), [Section(lines=[warning], buttons=[leave])])


@_on("resign")
def _resign(reader: Reader, table: str, value: str) -> None:
    moves.resign(reader.work, reader.actor, table)


@_on("rematch")
def _rematch(reader: Reader, table: str, value: str) -> Open:
    return Open(rematch.rematch(reader.work, reader.actor, table).table.id, told=None)


@_on("deal")
def _deal(reader: Reader, table: str, value: str) -> Answer | None:
    if not dealing.deal(reader.work, reader.actor, table):
        return Answer(
            reader.language("Somebody is still to join. The lobby in the chat can deal without them.")
        )
    return None


@_on("review")
def _review(reader: Reader, table: str, value: str) -> None:
    ask_for_review(reader.work, reader.actor.player(reader.work).id, table)


@_on("zone")
def _set_zone(reader: Reader, table: str, zone: str) -> Answer:
    preferences.set_zone(reader.work, reader.actor, zone)
    return Answer(reader.language("Time zone set. I will keep quiet during your night."))
