"""/forget."""

from tgbot.actions.people import forgetting
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.people import Forget, KeepData
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.people import privacy
from tgbot.chat.state.queued import MenuUpdate, send


@on_command("forget", "private")
def forget_command(request: Request) -> None:
    if request.is_stranger:
        raise Refusal("nothing_stored")
    request.reply(privacy.forget_question(request.language))


@on_tap(KeepData)
def keep_tap(request: Request) -> None:
    request.replace(Screen(request.language("I have deleted nothing.")))


@on_tap(Forget)
def forget_tap(request: Request) -> None:
    request.replace(
        Screen(request.language("Done: I have forgotten you. Send /start if you ever want to play again."))
    )
    if request.player.chose_language:
        send(request.work, MenuUpdate(None, chat=request.player.id))
    forgetting.forget(request.work, request.player)
