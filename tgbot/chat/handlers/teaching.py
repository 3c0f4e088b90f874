"""The lesson, and the list of the cards that have been seen."""

from tgbot.actions.lobby import joining
from tgbot.actions.people import groups
from tgbot.chat.buttons.teaching import BackToTable, HideSeen, Learn, LessonMove, ShowSeen
from tgbot.chat.handlers.lobby.welcome import on_link
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request, dead_button
from tgbot.chat.screen import Button, Screen, bot_link
from tgbot.chat.screens.lesson import correction, offered
from tgbot.chat.state.tables import open_page
from tgbot.chat.state.teaching import hide_seen, show_seen, show_step
from tgbot.wording.lesson import STEPS, scenes

_LINK = "learn"


@on_link(_LINK)
@on_command("learn", "private")
def learn_command(request: Request) -> None:
    show_step(request.work, request.player, 0)


@on_command("learn", "group")
def learn_in_group_command(request: Request) -> None:
    _ = request.language
    button = Button(_("🎓 Learn in two minutes"), url=bot_link(request.bot, _LINK))
    request.reply(Screen(_("The lesson is in our private chat."), [[button]]))


@on_tap(Learn)
def learn_tap(request: Request) -> None:
    if request.origin.in_private:
        learn_command(request)
    else:
        groups.show_belonging(request.work, request.actor)
        request.open_private_chat(_LINK)


@on_tap(LessonMove)
def lesson_tap(request: Request, step: int, notation: str) -> None:
    """The button says where in the lesson it is, so one of any age leads on from there."""
    moves = offered(scenes()[step].game) if step in range(len(STEPS)) else []
    if (move := next((each for each in moves if str(each) == notation), None)) is None:
        raise dead_button()
    if move == STEPS[step].move:
        show_step(request.work, request.player, step + 1, request.origin.tapped)
    else:
        request.answer = Answer(correction(request.language, step, move), show_alert=True)


@on_tap(BackToTable)
def back_tap(request: Request, table_id: str) -> None:
    if (table := request.work.table(table_id)) and table.stage == "lobby":
        joining.follow(request.work, request.actor, table_id)
    else:
        request.show_again(table_id)


@on_tap(ShowSeen)
def seen_tap(request: Request, table_id: str) -> None:
    table, index = request.seat_at(table_id)
    open_page(request.work, table, index, None)  # the menu closes
    show_seen(request.work, table, index)


@on_tap(HideSeen)
def hide_tap(request: Request, table_id: str) -> None:
    table, index = request.seat_at(table_id)
    hide_seen(request.work, table, table.seats[index])
