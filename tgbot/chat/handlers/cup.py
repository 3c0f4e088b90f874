"""/cup and its buttons, and the commands for tables that also work on a cup."""

from collections.abc import Callable
from functools import partial

from tgbot.actions.actor import tables_here
from tgbot.actions.cup import entering
from tgbot.actions.lobby.joining import Wishes
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.cup import (
    AnswerCupInvitation,
    CancelCup,
    EnterCup,
    LeaveCup,
    SetRoundLength,
    SetRounds,
    ShowCup,
    ShowCups,
    StartCup,
)
from tgbot.chat.handlers.lobby.setting_up import tell_of_unseated
from tgbot.chat.handlers.lobby.typed import read_wishes
from tgbot.chat.handlers.lobby.welcome import on_link
from tgbot.chat.handlers.people.zone import ask_for_zone_once
from tgbot.chat.handlers.registry import Action, on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screen import Screen
from tgbot.chat.screens.cup import messages
from tgbot.chat.state.cup import bring_cup_down
from tgbot.model.cup import LONGEST_NAME, Cup
from tgbot.names import plain_name
from tgbot.timezones.durations import read_lengths
from tgbot.timezones.spelling import folded
from tgbot.views.cup import cup_view, finished_cups
from tgbot.wording.language import LANGUAGES, N_, language
from tgbot.wording.text import paragraphs

_LONGEST_TERM = 4  # words, as in the name of a rule set
_QUOTES = '"“”„«»'
_CUPS_IN_HISTORY = 3


@on_command_with_text("tournament", "group")
@on_command_with_text("cup", "group")
def cup_command(request: Request, text: str) -> None:
    """During sign-up, the host changes the cup by typing it again."""
    work, actor, cup = request.work, request.actor, entering.cup_in(request.work, request.group)
    wishes, length, name = _read(request, text)
    if cup is None or (text and cup.stage != "signup"):
        usual = request.language("{group} Cup", group=plain_name(request.group.style.title, LONGEST_NAME - 8))
        cup = entering.open_cup(work, actor, wishes, name or usual.strip())
        if request.user and request.player.profile.reachable:
            ask_for_zone_once(request)
    elif text:
        tell_of_unseated(request, entering.set_terms(work, actor, cup.id, wishes, name))
    if length is not None:
        entering.set_length(work, actor, cup.id, length)
    _bring_down(request, cup.id)


@on_command("tournament", "private")
@on_command("cup", "private")
def my_cups_command(request: Request) -> None:
    if not (cups := entering.open_cups(request.work, request.player.id)):
        raise Refusal("cup_in_none")
    for cup in cups:
        request.reply(_screen(request, cup))


def _read(request: Request, text: str) -> tuple[Wishes, int | None, str]:
    """The terms and the number of rounds come first. The name begins at the first other word, or a quote."""
    words, terms, wishes, length = text.split(), "", Wishes(), None
    while words and words[0][0] not in _QUOTES:
        if (rounds := _rounds_in(words[:2])) is not None:
            length, words = rounds, words[2:]
            continue
        for taken in range(1, _LONGEST_TERM + 1):
            more = " ".join(words[:taken])
            if (found := _wishes_with(request, terms, more)) not in (None, wishes):
                words, terms, wishes = words[taken:], f"{terms} {more}", found or wishes
                break
        else:
            break
    return wishes, length, plain_name(" ".join(words).strip(_QUOTES), LONGEST_NAME)


def _rounds_in(words: list[str]) -> int | None:
    if not (words[0].isdecimal() and len(words[0]) < 3):
        return None
    spellings = (language(code).plural("{n} round", "{n} rounds", int(words[0])) for code in LANGUAGES)
    return int(words[0]) if folded("".join(words)) in map(folded, spellings) else None


def _wishes_with(request: Request, terms: str, more: str) -> Wishes | None:
    """None if the new words are no term. A clock begins with a digit, so that "Second Cup" is a name."""
    is_clock = bool(read_lengths(more))
    if is_clock and not more[0].isdigit():
        return None
    try:
        wishes = read_wishes(request, f"{terms} {more}")
    except Refusal as refusal:
        if is_clock and refusal.code == "bad_clock":
            raise Refusal("cup_bad_clock") from None
        return None
    if len(wishes.clocks) > 1:
        raise Refusal("cup_bad_clock")
    return wishes


@on_tap(EnterCup)
def enter_tap(request: Request, cup_id: str) -> None:
    cup = entering.cup_for(request.work, request.actor, cup_id)
    # Someone who has entered and has yet to press Start is led there again.
    if request.user not in cup.staying or request.player.profile.reachable or not cup.is_open:
        entering.enter(request.work, request.actor, cup_id)
    if not request.player.profile.reachable:
        request.open_private_chat(messages.LINK)
        return
    ask_for_zone_once(request)
    if cup.rounds or request.origin.tapped is not None:
        request.tell(N_("You are in from the next round.") if cup.rounds else N_("You are in!"))
    if request.origin.in_private:
        request.replace(_screen(request, cup))


@on_link(messages.LINK)
def link_followed(request: Request) -> None:
    """By Join, from someone who had not pressed Start, or by My game."""
    work = request.work
    cups = entering.open_cups(work, request.player.id)
    if tables := [table for table, _index in work.seats_of(request.player) if table.home.cup]:
        for table in tables:
            request.show_again(table.id)
    elif cups and not any(cup.rounds for cup in cups):
        request.say(N_("You are in! Go back to the group: I will send your cards here after the deal."))
    else:
        my_cups_command(request)
    ask_for_zone_once(request)


@on_tap(LeaveCup)
def leave_tap(request: Request, cup_id: str) -> None:
    cup = entering.drop_out(request.work, request.actor, cup_id)
    if any(table.has_player(request.user) for table in request.work.tables(cup.running_tables)):
        request.tell(N_("You are out of the next rounds. Your game goes on: finish it, or leave it under ⋯."))
    else:
        request.tell(N_("You have left the cup."))
    if request.origin.in_private:
        request.replace(_screen(request, cup))


@on_tap(AnswerCupInvitation)
def invitation_tap(request: Request, cup_id: str, answer: str) -> None:
    work, actor = request.work, request.actor
    if answer == "join":
        entering.enter(work, actor, cup_id)
        ask_for_zone_once(request)
    elif answer == "leave":
        entering.drop_out(work, actor, cup_id)
    else:
        entering.stop_invitations(work, actor, cup_id)
        request.tell(N_("I have stopped these invitations. /settings brings them back."))


@on_tap(SetRounds)
def rounds_tap(request: Request, cup_id: str, rounds: int) -> None:
    entering.set_length(request.work, request.actor, cup_id, rounds)


@on_tap(SetRoundLength)
def round_length_tap(request: Request, cup_id: str, seconds: int) -> None:
    entering.set_round_length(request.work, request.actor, cup_id, seconds)


@on_tap(StartCup)
def start_tap(request: Request, cup_id: str) -> None:
    entering.start(request.work, request.actor, cup_id)


@on_tap(CancelCup)
def cancel_tap(request: Request, cup_id: str, step: str = "ask") -> None:
    cup = entering.cancellable(request.work, request.actor, cup_id)
    if step == "ask":
        request.reply(messages.cancel_question(request.language, cup_view(request.work, cup)))
    elif step == "yes":
        entering.cancel(request.work, request.actor, cup_id)
        request.replace(Screen(request.language("This cup was called off.")))
    else:
        request.replace(Screen(request.language("Good. Nothing has changed.")))


@on_tap(ShowCup)
def standings_tap(request: Request, cup_id: str) -> None:
    request.reply(_screen(request, entering.cup_for(request.work, request.actor, cup_id)))


@on_tap(ShowCups)
def cups_tap(request: Request, offset: int = 0, cup_id: str = "") -> None:
    if cup_id:
        screen = _screen(request, entering.cup_for(request.work, request.actor, cup_id))
        request.replace(screen._replace(keyboard=[[messages.cups_button(request.language, offset)]]))
    elif (page := finished_cups(request.work, _owner(request), offset)).cups:
        request.replace(messages.cups_screen(request.language, page, _zone(request)))
    else:
        raise dead_button()


def with_cups(request: Request, history: Screen) -> Screen:
    """The latest champions above a page of the history, and the way to all of them."""
    _, page = request.language, finished_cups(request.work, _owner(request), most=_CUPS_IN_HISTORY)
    if not page.cups:
        return history
    text = paragraphs(messages.cup_lines(_, page, _zone(request)), history.text)
    return Screen(text, [*history.keyboard, [messages.cups_button(_)]])


def meant_for_the_cup(request: Request, command: str) -> Action | None:
    """What a group's command for tables does instead, if there is a cup and no table that it could mean."""
    if request.origin.in_private or command not in _COMMANDS:
        return None
    if (cup := entering.cup_in(request.work, request.group)) is None:
        return None
    tables = tables_here(request.work, request.actor)
    mine = [table for table in tables if table.has_player(request.user)]
    is_signing_up = cup.stage == "signup"
    if command == "join" and is_signing_up and request.user not in cup.staying:
        is_meant = all(table in mine for table in tables if table.stage == "lobby")
    elif command == "deal" and is_signing_up:
        is_meant = not any(table.stage == "lobby" for table in mine)
    elif command == "leave":
        is_meant = not mine and request.user in cup.staying
    else:
        is_meant = not tables
    return partial(_COMMANDS[command], cup_id=cup.id) if is_meant else None


def _join_command(request: Request, cup_id: str) -> None:
    enter_tap(request, cup_id)
    _bring_down(request, cup_id)


def _bring_down(request: Request, cup_id: str) -> None:
    cup = entering.cup_for(request.work, request.actor, cup_id)
    bring_cup_down(request.work, cup, request.group.id, request.origin.thread)


_COMMANDS: dict[str, Callable[..., None]] = {
    "join": _join_command,
    "deal": start_tap,
    "leave": leave_tap,
    "cancel": cancel_tap,
    **dict.fromkeys(("games", "table", "nudge"), _bring_down),
}


def _screen(request: Request, cup: Cup) -> Screen:
    reader = request.user if request.origin.in_private else None
    return messages.cup_screen(request.language, cup_view(request.work, cup), reader, _zone(request))


def _owner(request: Request) -> int:
    return request.player.id if request.origin.in_private else request.group.first_id


def _zone(request: Request) -> str | None:
    return request.player.profile.zone if request.origin.in_private else None
