"""The `shithead` command. Each subcommand imports what it needs when it runs, to start quickly."""

import sys

import typer

from tgbot.cli import arena, backup, demo, hint, replay, review, run

app = typer.Typer(
    help="Shithead for Telegram groups.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


app.command()(run.run)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(hint.hint)
app.command()(review.review)
app.command()(arena.arena)
app.command()(backup.backup)
app.command()(backup.restore)


def main() -> None:
    if sys.argv[1:] == ["run"]:
        run.run()  # parsing would load pydantic, which is 7 MB for as long as the bot runs
    else:
        app()
