"""The `shithead` command. Each subcommand imports what it needs when it runs, to start quickly."""

import typer

app = typer.Typer(
    help="Shithead for Telegram groups.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


@app.callback()
def _group() -> None:
    pass


def main() -> None:
    app()
