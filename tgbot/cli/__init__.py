"""The `shithead` command. Each subcommand imports what it needs when it runs, to start quickly."""

from typing import Annotated

import typer

from tgbot.cli import arena, demo, hint, operating, replay, review
from tgbot.version import VERSION

app = typer.Typer(
    help="Shithead for Telegram groups.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"shithead {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Takes the options that belong to no subcommand."""


app.command()(operating.run)
app.command()(operating.doctor)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(hint.hint)
app.command()(review.review)
app.command()(arena.arena)
app.command()(operating.backup)
app.command()(operating.restore)


def main() -> None:
    app()
