"""/daily and its buttons."""

from datetime import date

from tgbot.actions.daily import attempts, groups, reminders
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.daily import DailyReplay, DailyReplays, DailyResult, PlayDaily, RemindDaily, StopDaily
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.daily import replay_screen, replays_screen, result_screen
from tgbot.chat.state.daily import show_result
from tgbot.model.daily import moves_expire_at
from tgbot.views.daily import friends_view, replay_of, result_view
from tgbot.views.moments import whole_game
from tgbot.views.table_view import table_view
from tgbot.wording.daily import DAILY_LINK
from tgbot.wording.language import N_


@on_command_with_text("daily", "anywhere")
def daily_command(request: Request, text: str) -> None:
    if (wanted := text.lower()) not in ("", "on", "off"):
        raise Refusal("daily_usage")
    if request.origin.in_private and wanted:
        remind_tap(request, "on" if wanted == "on" else "off")
    elif request.origin.in_private:
        play_tap(request)
    elif wanted == "off":
        stop_tap(request)
    else:
        groups.switch_on(request.work, request.actor)


@on_tap(PlayDaily)
def play_tap(request: Request) -> None:
    work = request.work
    if not request.origin.in_private:
        groups.count_in(work, request.actor)
        request.open_private_chat(DAILY_LINK)
        return
    had_begun = attempts.todays_attempt(work, request.player) is not None
    attempt = attempts.play_today(work, request.actor)
    if attempt and attempt.is_finished:
        show_result(work, request.player.id, attempt.day)
    elif attempt and had_begun:
        request.show_again(attempt.table)


@on_tap(StopDaily)
def stop_tap(request: Request) -> None:
    groups.switch_off(request.work, request.actor)
    request.say(N_("The daily deal is switched off here. /daily@{bot} brings it back."))


@on_tap(RemindDaily)
def remind_tap(request: Request, wanted: str, day: date | None = None) -> None:
    reminders.set_reminder(request.work, request.actor, wanted == "on")
    if wanted == "on":
        request.tell(N_("I will remind you daily at about this time, but never at night."))
    else:
        request.tell(N_("I will not remind you of the daily deal."))
    if day and request.work.now < moves_expire_at(day):
        result_tap(request, day)


@on_tap(DailyResult)
def result_tap(request: Request, day: date) -> None:
    view = result_view(request.work, request.actor, day)
    request.replace(result_screen(request.language, view, request.bot))


@on_tap(DailyReplays)
def replays_tap(request: Request, day: date, offset: int = 0) -> None:
    view = result_view(request.work, request.actor, day)
    friends, people = friends_view(request.work, request.player, day)
    request.replace(replays_screen(request.language, view, friends, people, offset))


@on_tap(DailyReplay)
def replay_tap(request: Request, day: date, user: int, page: int = 0) -> None:
    table, journal = replay_of(request.work, request.actor, day, user)
    shown, moments = table_view(table, None, request.work.now), whole_game(table, journal, None)
    request.replace(replay_screen(request.language, shown, moments, user, page))
