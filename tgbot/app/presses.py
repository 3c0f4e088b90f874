"""What the page's moves and buttons do: read the input, call one action, and answer."""

from collections.abc import Callable
from typing import TypeAlias

from core.cards import RANK_LETTERS, NotationError, parse_rank
from core.computer.levels import Level
from core.moves import Play, parse_move
from core.presets import DEFAULT_PRESET
from tgbot.actions import talk
from tgbot.actions.daily import attempts
from tgbot.actions.daily.reminders import set_reminder
from tgbot.actions.league.reviews import ask_for_review
from tgbot.actions.lobby import dealing, joining, practice, rematch
from tgbot.actions.people import arrival, habits, preferences
from tgbot.actions.play import moves, plans, watching
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, rules_by_key
from tgbot.app import frames, results
from tgbot.app.protocol import Answer, Button, Daily, Move, Open, Press, Say, Section, Sheet
from tgbot.app.steps import plain
from tgbot.app.visitors import Reader
from tgbot.model.cup import Cup
from tgbot.views.cup import cup_view
from tgbot.views.daily import result_view
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.rule_sheet import rules_text
from tgbot.wording.teaching import hint_text

Outcome: TypeAlias = Answer | Sheet | Open | Daily
_Handler: TypeAlias = Callable[[Reader, str, str], Outcome | None]  # given a press's table and value

_BUTTONS: dict[str, _Handler] = {}


def perform(reader: Reader, request: Move | Say | Press | Daily) -> Outcome:
    if isinstance(request, Daily):
        attempts.play_today(reader.work, reader.actor)
        return request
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
    move, reason = moves.hint_for(reader.work, reader.actor, table, token)
    return Answer(hint_text(reader.language, _view(reader, table).view, move, reason), str(move))


@_on("undo")
def _undo(reader: Reader, table: str, token: str) -> Answer:
    practice.undo(reader.work, reader.actor, table, token)
    return Answer(reader.language("Your last move is taken back."))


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


@_on("here")
def _answer_the_call(reader: Reader, table: str, value: str) -> None:
    joining.join(reader.work, reader.actor, table)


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


@_on("practise")
def _practise(reader: Reader, last_table: str, value: str) -> Open:
    """As the last game was, or else the easiest."""
    work, actor = reader.work, reader.actor
    rules, rivals = rules_by_key(work, actor, DEFAULT_PRESET), list[Level](["easy"])
    if last_table:
        last = _view(reader, last_table)
        rules = ChosenRules(last.terms.rules, last.terms.rule_set, last.terms.rules_name)
        rivals = [seat.computer for seat in last.seats if seat.computer] or rivals
    table = practice.practise(work, actor, rules, rivals) or practice.running_practice(work, actor)
    assert table
    return Open(table.id)


@_on("plan")
def _play_for_me(reader: Reader, table_id: str, choice: str) -> Sheet | None:
    work, actor = reader.work, reader.actor
    match choice:
        case "":
            plans.start(work, actor, table_id)
        case "stop":
            plans.clear(work, actor, table_id)
        case "undo":
            plans.undo(work, actor, table_id)
        case "once" | "wait":
            habits.play_at_once(work, actor, table_id, choice == "once")
        case "keep" | "drop":
            habits.keep_plan(work, actor, choice == "keep")
        case letter if len(letter) == 1 and letter in RANK_LETTERS:
            plans.put_next(work, actor, table_id, parse_rank(letter))
        case _:
            raise Refusal("dead_button")
    table = _view(reader, table_id)
    plan = table.me.lasting_plan if table.seat and table.stage == "playing" else None
    return frames.plan_sheet(reader.language, table, plan) if plan else None


@_on("cup")
def _cup_standings(reader: Reader, table_id: str, value: str) -> Sheet:
    named = _view(reader, table_id).home.cup
    if (cup := reader.work.get(Cup, named.id) if named else None) is None:
        raise Refusal("cup_over")
    return results.cup_sheet(reader, cup_view(reader.work, cup))


@_on("ranking")
def _daily_ranking(reader: Reader, day: str, reminder: str) -> Sheet:
    if reminder:
        set_reminder(reader.work, reader.actor, reminder == "on")
    return results.daily_sheet(reader, result_view(reader.work, reader.actor, results.day_named(day)))
