"""New game, /new and Rematch."""

from tgbot.actions.lobby import joining, rematch
from tgbot.actions.lobby.joining import Arrival, Wishes
from tgbot.actions.rules.sets import rules_by_key
from tgbot.actions.seats.takeovers import seat_before_a_new_game
from tgbot.chat.buttons.lobby import NewGame, NewGameAnyway, NewGameBeside, NewGameWith, Rematch
from tgbot.chat.handlers.lobby.seating import bring_down, greet_seated
from tgbot.chat.handlers.lobby.setting_up import tell_of_unseated
from tgbot.chat.handlers.lobby.typed import key_of_rules, read_clocks, readings_of
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.seats import greet_latecomer
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby.guests import pace_question, playing_already_question
from tgbot.chat.state.lobbies import is_to_ask_about_another
from tgbot.chat.state.queued import Reply, send
from tgbot.chat.state.tables import TableChat
from tgbot.model.limits import MINUTE
from tgbot.model.table import Table
from tgbot.views.table_view import table_view
from tgbot.wording.language import N_

# For this long a message counts as still in sight, and a tap does not send it again.
_FRESH_FOR = 5 * MINUTE


@on_command_with_text("new", "anywhere")
def new_command(request: Request, arguments: str) -> None:
    wishes, *others = readings = readings_of(request, arguments)
    if others:
        rules_key = key_of_rules(wishes.rules) if wishes.rules else ""
        zone = request.player.profile.zone if request.user else None
        request.reply(pace_question(request.language, rules_key, readings, request.work.now, zone))
    else:
        _show(request, joining.new_game(request.work, request.actor, wishes))


@on_tap(NewGameWith)
def answer_tap(
    request: Request, rules_key: str, seconds: int, brisk: bool = False, short: bool = False, start: int = 0
) -> None:
    work, _ = request.work, request.language
    rules = rules_by_key(work, request.actor, rules_key) if rules_key else None
    wishes = Wishes(
        rules, read_clocks(request, f"{seconds}s" if seconds else "none"), brisk, short, start or None
    )
    request.replace(Screen(_("Continued below ↓")))
    _show(request, joining.new_game(work, request.actor, wishes, must_sit=True))


@on_tap(NewGame)
def new_tap(request: Request) -> None:
    if game := seat_before_a_new_game(request.work, request.actor):
        greet_latecomer(request, game)
    else:
        new_anyway_tap(request)


@on_tap(NewGameAnyway)
def new_anyway_tap(request: Request) -> None:
    _show(request, joining.any_game(request.work, request.actor))


@on_tap(NewGameBeside)
def beside_tap(request: Request, table_id: str, is_alike: bool = False) -> None:
    arrival = joining.game_beside(request.work, request.actor, table_id, is_alike=is_alike)
    if not arrival.table.home.has_log:
        _show(request, arrival)
        return
    greet_seated(request)
    joining.follow(request.work, request.actor, arrival.table.id)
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
    """In private, since the question is nobody else's business."""
    work, player = request.work, request.player
    if is_to_ask_about_another(work, player.id, running):
        shown = table_view(running, running.seat_of(player.id), work.now)
        send(
            work,
            Reply(
                playing_already_question(shown, joining.paces_beside(work, running, player.id)),
                chat=player.id,
            ),
        )
    if request.origin.in_private:
        request.tell(N_("You are already playing."))
    else:
        request.tell(
            N_("You are already playing here. For a second game, see my question in our private chat.")
        )
