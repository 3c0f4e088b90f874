"""New game, /new and Rematch. Each joins an open lobby before it opens another."""

from contextlib import suppress

from tgbot.actions.lobby import choices, dealing, invitations, opening, rematch, seating
from tgbot.actions.lobby.showing import invitee, send_lobby
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, default_rules, use_rules
from tgbot.chat.buttons.lobby import NewGame, NewGameBeside, NewGameWith, Rematch
from tgbot.chat.handlers.lobby.access import bring_down, check_member, may_set_up
from tgbot.chat.handlers.lobby.seating import greet_seated, sit
from tgbot.chat.handlers.lobby.setting_up import set_clock
from tgbot.chat.handlers.lobby.typed import Wishes, key_of_rules, read_clocks, read_wishes, rules_of_key
from tgbot.chat.handlers.lookup import tables_here
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.lobby.questions import clock_question, playing_already_question
from tgbot.model.group import Group
from tgbot.model.limits import MINUTE, SLOW_CLOCK
from tgbot.model.messages.outgoing import Reply
from tgbot.model.screen import Screen
from tgbot.model.table import Table, is_live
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
        _new(request, wishes)


@on_tap(NewGameWith)
def answer_tap(
    request: Request, rules_key: str, seconds: int, brisk: bool = False, short: bool = False
) -> None:
    rules = rules_of_key(request, rules_key) if rules_key else None
    request.replace(Screen(f"⏱ {duration(request.language, seconds)}"))
    _new(request, Wishes(rules, read_clocks(request, f"{seconds}s"), brisk, short))


@on_tap(NewGame)
def new_tap(request: Request) -> None:
    if not request.origin.in_private and request.user:
        tables = tables_here(request)
        playing = [table for table in tables if table.stage == "playing" and table.has_player(request.user)]
        taken = {table.live for table in playing}
        lobbies = [table for table in tables if table.stage == "lobby" and table.live not in taken]
        if playing and lobbies:
            check_member(request, request.group)
            _come_to(request, lobbies[0])
            return
        if playing:
            _ask_about_another(request, playing[0])
            return
    _new(request, Wishes())


@on_tap(NewGameBeside)
def beside_tap(request: Request, table_id: str) -> None:
    work = request.work
    running, _index = moves.seat_at(work, table_id, request.user)
    group = opening.group_of(work, running)
    if group is None:
        _new(request, Wishes())
        return
    check_member(request, group)
    thread, clock = running.home.thread, group.slow_clock if running.live else group.live_clock
    lobbies = opening.lobbies_in(work, group, thread, request.user)
    if table := next((each for each in lobbies if each.live != running.live), None):
        sit(request, table)
    else:
        table = _open(request, group, thread, Wishes(clocks=(clock,)))
    send_lobby(work, table, request.player.id, "request")
    request.replace(Screen(request.language("Continued below ↓")))


@on_tap(Rematch)
def rematch_tap(request: Request, table_id: str) -> None:
    work, in_private, player = request.work, request.origin.in_private, request.player
    old = work.table(table_id) if in_private else request.table_here(table_id)
    if old is None:
        raise Refusal("too_old_for_a_rematch")
    if old.stage != "finished" or not old.home.has_result or (in_private and old.seat_of(player.id) is None):
        raise dead_button()
    check_member(request, group := opening.group_of(work, old))
    if running := rematch.game_in_the_way(work, group, old, player.id):
        _ask_about_another(request, running)
        return
    table = rematch.lobby_to_join(work, group, old, player.id)
    is_new, was_seated = table is None, table is not None and table.has_player(player.id)
    if table is None:
        table = rematch.open_rematch(work, group, old, player)
        greet_seated(request)
    elif was_seated:
        request.tell(N_("You are already seated."))
    else:
        sit(request, table)
    rematch.invite_the_others(work, group, old, table, player.id)
    if group and is_new:
        invitations.invite_subscribers(work, group, table)
    if in_private and not (was_seated and table.lobby.guest(player.id)):
        send_lobby(work, table, player.id, "request")
    elif not in_private and _is_out_of_sight(request, table):
        bring_down(request, table)
    dealing.do_what_is_due(work, table)


def _new(request: Request, wishes: Wishes) -> None:
    work, thread = request.work, request.origin.thread
    group = None if request.origin.in_private else request.group
    check_member(request, group)
    if group:
        lobbies = opening.lobbies_in(work, group, thread, request.user)
        lobbies = [each for each in lobbies if all(each.live == is_live(clock) for clock in wishes.clocks)]
    else:
        lobbies = [
            each for each in tables_here(request) if each.stage == "lobby" and each.host == request.user
        ]
    if lobbies:
        _come_to(request, lobbies[0])
        _grant(request, lobbies[0], wishes)
    else:
        _open(request, group, thread, wishes)


def _open(request: Request, group: Group | None, thread: int | None, wishes: Wishes) -> Table:
    work = request.work
    rules = wishes.rules or default_rules(work, group or request.player)
    clock = wishes.clocks[0] if wishes.clocks else group.slow_clock if group else SLOW_CLOCK
    if group:
        table = opening.open_table(work, group, thread, rules.rules, clock)
    else:
        table = opening.open_by_invitation(work, request.player, rules.rules, clock)
    use_rules(table, rules)
    table.brisk, table.short = table.brisk or wishes.brisk, wishes.short
    if request.user:
        sit(request, table)
    if group:
        invitations.invite_subscribers(work, group, table)
    else:
        bring_down(request, table)
    return table


def _come_to(request: Request, table: Table) -> None:
    """The lobby comes down even for someone who cannot sit at it."""
    if _is_out_of_sight(request, table):
        bring_down(request, table)
    if request.user is None:
        return
    if table.seat_of(request.user) is not None:
        greet_seated(request)
    elif request.origin.tapped is not None:
        sit(request, table)
    else:
        with suppress(Refusal):
            sit(request, table)


def _is_out_of_sight(request: Request, table: Table) -> bool:
    return request.origin.tapped is None or request.work.now - table.lobby.posted > _FRESH_FOR


def _grant(request: Request, table: Table, wishes: Wishes) -> None:
    """Change an open lobby to what was asked for."""
    current = ChosenRules(table.rules, table.rule_set, table.rules_name)
    rules, clock = wishes.rules or current, wishes.clocks[0] if wishes.clocks else table.clock
    brisk, short = table.brisk or wishes.brisk, table.short or wishes.short
    if (rules, clock, brisk, short) == (current, table.clock, table.brisk, table.short):
        return
    if not may_set_up(request, table):
        request.tell(N_("A lobby is open already. Only its host or an admin can change it."))
        return
    table.brisk, table.short = brisk, short
    choices.set_rules(request.work, table, rules)
    set_clock(request, table, clock)


def _ask_about_another(request: Request, running: Table) -> None:
    """In private, since the question is nobody else's business, and once however often they tap."""
    work, player = request.work, request.player
    group, known = opening.group_of(work, running), invitee(work, player.id)
    if known.asked[0] != running.id or work.now - known.asked[1] > MINUTE:
        known.asked = running.id, work.now
        is_free = not group or seating.is_free(work, group, running.home.thread, player.id, not running.live)
        shown = table_view(running, running.seat_of(player.id), work.now)
        work.send(Reply(playing_already_question(shown, is_free), chat=player.id))
    if request.origin.in_private:
        request.tell(N_("You are already playing."))
    else:
        request.tell(
            N_("You are already playing here. For a second game, see my question in our private chat.")
        )
