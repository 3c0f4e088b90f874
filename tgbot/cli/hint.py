"""`shithead hint`: what a computer player would do next in a recorded game."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def hint(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="An unfinished game.", readable=False)],
    level: Annotated[Literal["easy", "normal", "hard"], typer.Option(help="Who to ask.")] = "hard",
    seed: Annotated[int, typer.Option(help="The same seed gives the same move.")] = 0,
) -> None:
    """Print a move for the seat on turn (in the swap, for the first seat that is not ready).

    The reason for it goes to standard error.
    """
    from core.computer.levels import choose
    from core.computer.reasons import hint as judged
    from core.events import Event
    from core.record import replay
    from core.view import view
    from tgbot.cli.record_files import BAD_INPUT, fail, opened_record

    with opened_record(path) as record:
        position = record.start
        history: list[Event] = []
        for step in replay(record):
            position, events = step
            history += events
    if position.phase == "over":
        fail(f"{path}: the game is over, so no seat is on turn", BAD_INPUT)
    seen = view(position, position.to_act[0])
    move, advice = choose(level, seen, history, seed), judged(seen, seed)
    print(move, flush=True)
    if move == advice.move:
        typer.echo(str(advice.reason), err=True)
    elif level == "hard":
        typer.echo(f"Did better in the search than {advice.move}", err=True)
