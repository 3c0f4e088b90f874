"""Practice games against the computer."""

from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.actions.lobby import dealing
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.lobby.seating import read_level
from tgbot.chat.handlers.lookup import my_tables
from tgbot.chat.handlers.request import Request


def solo_command(request: Request, arguments: str) -> None:
    words = arguments.lower().split()
    presets, levels = (
        [word for word in words if word in PRESETS],
        [word for word in words if word not in PRESETS],
    )
    if len(presets) > 1 or len(levels) > 7 or not set(levels) <= {"easy", "normal", "hard"}:
        raise Refusal(
            "Try /solo fives hard. The levels are easy, normal and hard; the presets are {presets}.",
            presets=", ".join(PRESETS),
        )
    if not words and (running := [table for table in my_tables(request) if table.solo]):
        moves.show_again(request.work, request.player.id, running[0].id)
        return
    rules = PRESETS[presets[0] if presets else DEFAULT_PRESET]
    dealing.play_solo(
        request.work, request.player, rules, [read_level(level) for level in levels or ["easy"]]
    )


def solo_tap(request: Request, preset: str, level: str) -> None:
    # A second tap must not throw away the game that the first one dealt.
    is_running = any(table.solo for table in my_tables(request))
    solo_command(request, "" if is_running else f"{preset} {level}")
