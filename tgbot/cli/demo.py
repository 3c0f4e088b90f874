"""`shithead demo`."""

from typing import Annotated

import typer

from tgbot.cli.setup import run_to_the_end


def demo(
    autoplay: Annotated[
        bool, typer.Option("--autoplay", help="Tap through a game, print the group's log and exit.")
    ] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The page's port.", show_default="8080 if free")
    ] = None,
) -> None:
    """Play in a browser: the real bot against a local stand-in for Telegram. Needs no token."""
    from tgbot.runtime import demo

    run_to_the_end(demo.demo(autoplay, port))
