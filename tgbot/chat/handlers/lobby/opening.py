"""New game, /new and Rematch."""

from tgbot.actions.lobby import joining, rematch, seating
from tgbot.actions.lobby.guests import call_guests
from tgbot.actions.lobby.joining import Arrival, Wishes
from tgbot.actions.rules.sets import rules_by_key
from tgbot.chat.buttons.lobby import NewGame, NewGameBeside, NewGameWith, Rematch
from tgbot.chat.handlers.lobby.seating import bring_down, greet_seated
from tgbot.chat.handlers.lobby.setting_up import tell_of_unseated
from tgbot.chat.handlers.lobby.typed import key_of_rules, read_clocks, read_wishes
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby.questions import clock_question, playing_already_question
from tgbot.chat.state.lobbies import invitee_chat
from tgbot.chat.state.queued import Reply, send
from tgbot.chat.state.tables import TableChat
from tgbot.model.limits import MINUTE
from tgbot.model.table import Table
from tgbot.views.table_view import table_view
from tgbot.wording.language import N_
from tgbot.wording.times import duration

# For this long a message counts as still in sight, and a tap does not send it again.
_FRESH_FOR = 5 * MINUTE


@on_command_with_text("new", "anywhere")
def new_command(request: Request, arguments: str) -> None:
    wishes = read_wishes(request, arguments)
    if len(wishes.clocks) > 1:
        rules_key = key_of_rules(wishes.rules) if wishes.rules else ""
        request.reply(clock_question(request.language, rules_key, wishes.clocks, wishes.brisk, wishes.short))
    else:
        _show(request, joining.new_game(request.work, request.actor, wishes))


@on_tap(NewGameWith)
def answer_tap(
    request: Request, rules_key: str, seconds: int, brisk: bool = False, short: bool = False
) -> None:
    rules = rules_by_key(request.work, request.actor, rules_key) if rules_key else None
    request.replace(Screen(f"⏱ {duration(request.language, seconds)}"))
    wishes = Wishes(rules, read_clocks(request, f"{seconds}s"), brisk, short)
    _show(request, joining.new_game(request.work, request.actor, wishes, must_sit=True))


@on_tap(NewGame)
def new_tap(request: Request) -> None:
    _show(request, joining.any_game(request.work, request.actor))


@on_tap(NewGameBeside)
def beside_tap(request: Request, table_id: str) -> None:
    arrival = joining.game_beside(request.work, request.actor, table_id)
    if not arrival.table.home.has_log:
        _show(request, arrival)
        return
    greet_seated(request)
    call_guests(request.work, arrival.table, [request.player.id], "request")
    request.replace(Screen(request.language("Continued below ↓")))


@on_tap(Rematch)
def rematch_tap(request: Request, table_id: str) -> None:
    table, how, *_rest = rematch.rematch(request.work, request.actor, table_id)
    if how == "playing":
        _ask_about_another(request, table)
        return
    if how == "seated_already":
        request.tell(N_("You are already seated."))
    else:
        greet_seated(request)
    if not request.origin.in_private and _is_out_of_sight(request, table):
        bring_down(request, table)


def _show(request: Request, arrival: Arrival) -> None:
    table, how, is_granted, unseated = arrival
    if how == "playing":
        _ask_about_another(request, table)
        return
    if request.origin.in_private if how == "opened" else _is_out_of_sight(request, table):
        bring_down(request, table)
    if table.seat_of(request.user) is not None:
        greet_seated(request)
    if not is_granted:
        request.tell(N_("A lobby is open already. Only its host or an admin can change it."))
    tell_of_unseated(request, unseated)


def _is_out_of_sight(request: Request, table: Table) -> bool:
    return request.origin.tapped is None or request.work.now - TableChat.of(table).posted > _FRESH_FOR


def _ask_about_another(request: Request, running: Table) -> None:
    """In private, since the question is nobody else's business, and once however often they tap."""
    work, player = request.work, request.player
    group, known = work.group_of(running), invitee_chat(work, player.id)
    if known.asked[0] != running.id or work.now - known.asked[1] > MINUTE:
        known.asked = running.id, work.now
        is_free = not group or seating.is_free(work, group, running.home.thread, player.id, not running.live)
        shown = table_view(running, running.seat_of(player.id), work.now)
        send(work, Reply(playing_already_question(shown, is_free), chat=player.id))
    if request.origin.in_private:
        request.tell(N_("You are already playing."))
    else:
        request.tell(
            N_("You are already playing here. For a second game, see my question in our private chat.")
        )
