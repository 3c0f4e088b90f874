"""The operator's commands: `run`, `doctor`, `backup` and `restore`."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated

import typer

from tgbot.cli.setup import fail, run_to_the_end, settings_or_exit

if TYPE_CHECKING:
    from tgbot.settings import Settings
    from tgbot.store.backup.file import Reader

Chat = Annotated[
    int | None,
    typer.Option(
        metavar="ID", help="Also try this group. Its id starts with a minus sign.", show_default=False
    ),
]

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False, readable=False)]


def run() -> None:
    """Run the bot: long polling, or a webhook when WEBHOOK_URL is set."""
    settings = settings_or_exit()
    from tgbot.runtime.process import serve

    run_to_the_end(serve(settings))


def doctor(chat: Chat = None) -> None:
    """Check the set-up against Telegram, Redis and the disk. The bot may go on running."""
    if chat is not None and chat >= 0:
        fail("--chat takes a group's id with its minus sign, like -1001234567890.")
    settings = settings_or_exit()
    from tgbot.runtime.doctor.examination import examine

    if not run_to_the_end(examine(settings, os.environ, time.time, chat, partial(print, flush=True))):
        raise typer.Exit(1)


def backup(file: File) -> None:
    """Save all games to FILE, which only you can read. The bot may go on running."""
    settings = settings_or_exit(need_token=False)
    with _explaining(f"Cannot write {file}", "No backup was written"):
        if settings.redis_url is None and not (settings.data_dir / "redis").exists():
            fail(f"There is nothing to back up in {settings.data_dir}: give the bot's DATA_DIR or REDIS_URL.")
        run_to_the_end(_backup(settings, file))


def restore(file: File) -> None:
    """Load FILE into an empty Redis. Players are then prompted afresh."""
    settings = settings_or_exit(need_token=False)
    from tgbot.store.backup.file import Reader

    with _explaining(f"Cannot read {file}", "Run the restore again"), file.open("rb") as opened:
        run_to_the_end(_restore(settings, Reader(opened, file)))


async def _backup(settings: "Settings", file: Path) -> None:
    from tgbot.runtime.backups import back_up
    from tgbot.store.connection import connect

    async with connect(settings, borrow=True) as redis:
        saved = await back_up(redis, file, time.time)
    print(f"Saved to {file}. Tables: {saved['table']}, groups: {saved['group']}, players: {saved['player']}.")


async def _restore(settings: "Settings", reader: "Reader") -> None:
    from tgbot.runtime import backups
    from tgbot.service import Service
    from tgbot.store.connection import connect
    from tgbot.store.documents import Documents

    async with connect(settings, borrow=True) as redis:
        tables = await backups.restore(redis, reader, Service(Documents(redis), time.time, SystemRandom()))
    print(f"Restored. Tables: {tables}. Once the bot runs, it tells them and prompts the players afresh.")


@contextmanager
def _explaining(file_trouble: str, after_redis_trouble: str) -> Iterator[None]:
    from redis.exceptions import RedisError

    from tgbot.settings import SetupError

    try:
        yield
    except SetupError as error:
        fail(error)
    except RedisError as error:
        fail(f"Redis broke off or refused a command ({type(error).__name__}). {after_redis_trouble}.")
    except OSError as error:
        fail(f"{file_trouble}: {error.strerror or 'it must be an ordinary file'}.")
