"""`shithead doctor`."""

import os
import time
from functools import partial
from typing import Annotated

import typer

from tgbot.cli.setup import fail, run_to_the_end, settings_or_exit

Chat = Annotated[
    int | None,
    typer.Option(
        metavar="ID", help="Also try this group. Its id starts with a minus sign.", show_default=False
    ),
]


def doctor(chat: Chat = None) -> None:
    """Check the set-up against Telegram, Redis and the disk. The bot may go on running."""
    if chat is not None and chat >= 0:
        fail("--chat takes a group's id with its minus sign, like -1001234567890.")
    settings = settings_or_exit()
    from tgbot.runtime.doctor.examination import examine

    if not run_to_the_end(examine(settings, os.environ, time.time, chat, partial(print, flush=True))):
        raise typer.Exit(1)
