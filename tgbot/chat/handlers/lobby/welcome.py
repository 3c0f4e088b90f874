"""/start with all that its links carry, and the welcome's buttons."""

from collections.abc import Callable

from tgbot.actions.actor import my_tables, table_for
from tgbot.actions.lobby import joining
from tgbot.actions.lobby.guests import rules_to_read
from tgbot.actions.people import groups
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.lobby import HowToPlay, WelcomeIn
from tgbot.chat.handlers.daily import play_tap as play_daily
from tgbot.chat.handlers.people.settings import choose_language
from tgbot.chat.handlers.people.zone import ask_for_zone_once
from tgbot.chat.handlers.registry import Action, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.links import open_rules_link
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby.guests import no_seat_screen, too_late_screen
from tgbot.chat.screens.lobby.keyboard import LINK_PREFIX
from tgbot.chat.screens.lobby.welcome import group_welcome, private_welcome
from tgbot.chat.state.groups import is_due_a_welcome
from tgbot.chat.state.lobbies import take_missed_deal
from tgbot.chat.state.queued import MenuUpdate, send
from tgbot.wording import refusals
from tgbot.wording.daily import DAILY_LINK
from tgbot.wording.language import LANGUAGES, N_
from tgbot.wording.rule_sheet import rules_text

_HOW_PREFIX = "how_"  # then a table's id or a group's
_LINKS: dict[str, Action] = {}


def on_link(payload: str) -> Callable[[Action], Action]:
    """Marks the handler of a link to the private chat that carries exactly this."""
    return lambda handler: _LINKS.setdefault(payload, handler)


@on_command_with_text("start", "private")
def start_command(request: Request, payload: str) -> None:
    """No link leads to a group's table: only a tap in the group shows that someone belongs there."""
    if open_rules_link(request, payload):
        return
    if handler := _LINKS.get(payload):
        handler(request)
    elif payload.startswith(LINK_PREFIX):
        _follow_link(request, *payload.removeprefix(LINK_PREFIX).partition("_")[::2])
    elif payload.startswith(_HOW_PREFIX):
        _show_rules(request, payload.removeprefix(_HOW_PREFIX))
    elif payload == DAILY_LINK:
        play_daily(request)
    elif payload == "seat":
        request.say(N_("Now I can send you cards. Go back to the group, and tap that seat again."))
    elif payload == "notify":
        request.say(N_("Now I can write to you. /settings shows which groups' new games I tell you of."))
        ask_for_zone_once(request)
    elif not _tell_of_missed_deal(request):
        _greet(request, payload)


def _greet(request: Request, payload: str) -> None:
    tables = my_tables(request.work, request.actor)
    if tables and all(table.stage == "lobby" and table.home.has_log for table in tables):
        request.say(N_("You are in! Go back to the group: I will send your cards here after the deal."))
    elif tables:
        request.say(N_("Welcome back! /games lists your tables."))
    elif payload == "join":
        request.say(N_("Now I can send you cards. You have no seat yet: /new in a group gets you one."))
    else:
        request.reply(private_welcome(request.language, request.bot))
    if tables:
        ask_for_zone_once(request)


def _tell_of_missed_deal(request: Request) -> bool:
    missed = take_missed_deal(request.work, request.player.id)
    group = request.work.group_of(missed) if missed else None
    if group is None or any(table.home.chat == group.id for table in my_tables(request.work, request.actor)):
        return False
    request.reply(too_late_screen(request.language, group.id, group.style.title))
    return True


def _follow_link(request: Request, table_id: str, secret: str) -> None:
    work, _ = request.work, request.language
    table = work.table(table_id) if table_id.isalnum() else None
    if table and table.stage == "playing" and table.seat_of(request.user) is not None:
        request.show_again(table.id)
        return
    try:
        joining.join_by_link(work, request.actor, table_id, secret)
    except Refusal as refusal:
        if refusal.code == "too_many_tables":
            raise
        request.reply(no_seat_screen(_, _(refusals.WORDS[refusal.code])))
        return
    ask_for_zone_once(request)


@on_tap(HowToPlay)
def how_to_play_tap(request: Request, table_id: str = "") -> None:
    """The rules are long, so they are read in private."""
    if request.origin.in_private:
        _show_rules(request, table_id)
        return
    groups.show_belonging(request.work, request.actor)
    request.open_private_chat(
        _HOW_PREFIX
        + (table_for(request.work, request.actor, table_id).id if table_id else str(request.group.id))
    )


def _show_rules(request: Request, subject: str) -> None:
    chosen = rules_to_read(request.work, request.actor, subject)
    request.reply(Screen(rules_text(request.language, chosen.rules, name=chosen.name)))


@on_tap(WelcomeIn)
def language_tap(request: Request, code: str) -> None:
    if code not in LANGUAGES:
        raise dead_button()
    if request.origin.in_private:
        choose_language(request, code)
        request.replace(private_welcome(request.language, request.bot))
        return
    group = groups.choose_first_language(request.work, request.actor, code)
    send(request.work, MenuUpdate(code, chat=group.id))
    request.replace(group_welcome(request.language, group.style.game))


@on_command_with_text("start", "group")
def group_start_command(request: Request, payload: str) -> None:
    if not open_rules_link(request, payload) and is_due_a_welcome(request.work, request.group):
        request.reply(group_welcome(request.language, request.group.style.game))
