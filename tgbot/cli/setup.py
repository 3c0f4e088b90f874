"""What the commands that need settings share: one clear line for a bad set-up, and the event loop."""

import os
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

if TYPE_CHECKING:
    from tgbot.settings import Settings

T = TypeVar("T")


def fail(message: object) -> NoReturn:
    print(f"shithead: {message}", file=sys.stderr)
    sys.exit(1)


def settings_or_exit(*, need_token: bool = True) -> "Settings":
    from tgbot.monitoring.logs import configure_logging
    from tgbot.settings import SetupError, load_settings

    try:
        settings = load_settings(os.environ, Path(".env"), need_token=need_token)
    except SetupError as error:
        fail(error)
    configure_logging(settings)
    for warning in settings.warnings:
        print(f"shithead: warning: {warning}", file=sys.stderr)
    return settings


def run_to_the_end(work: Coroutine[Any, Any, T]) -> T:
    from tgbot.settings import SetupError

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run
    try:
        return run(work)
    except SetupError as error:
        fail(error)
