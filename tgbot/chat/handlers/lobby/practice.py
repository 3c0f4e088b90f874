"""Practice games against the computer."""

from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.actions.lobby import dealing
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.lobby import Practise
from tgbot.chat.handlers.lobby.seating import read_level
from tgbot.chat.handlers.lookup import my_tables
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request


@on_command_with_text("solo", "private")
def solo_command(request: Request, arguments: str) -> None:
    words = arguments.lower().split()
    presets, levels = (
        [word for word in words if word in PRESETS],
        [word for word in words if word not in PRESETS],
    )
    if len(presets) > 1 or len(levels) > 7 or not set(levels) <= {"easy", "normal", "hard"}:
        raise Refusal(
            "solo_usage",
            presets=", ".join(PRESETS),
        )
    if not words and (running := [table for table in my_tables(request) if table.home.is_practice]):
        moves.show_again(request.work, request.player.id, running[0].id)
        return
    rules = PRESETS[presets[0] if presets else DEFAULT_PRESET]
    dealing.start_practice(
        request.work, request.player, rules, [read_level(level) for level in levels or ["easy"]]
    )


@on_tap(Practise)
def solo_tap(request: Request, preset: str, level: str) -> None:
    # A second tap must not throw away the game that the first one dealt.
    is_running = any(table.home.is_practice for table in my_tables(request))
    solo_command(request, "" if is_running else f"{preset} {level}")
