"""`shithead replay`: check recorded games against the rules, and print them."""

from pathlib import Path
from typing import Annotated

import typer


def replay(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game records.", readable=False)],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the start and the position after each move, one a line.")
    ] = False,
) -> None:
    """Print recorded games, move by move. Exits 1 on an illegal move and 2 on an unreadable record."""
    import io
    import json
    import sys

    from core import record as records
    from tgbot.cli.narration import narrate
    from tgbot.cli.record_files import opened_record, printable

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has suits, or every name's letters
    for index, path in enumerate(files):
        with opened_record(path) as record:
            if as_json:
                print(json.dumps(records.describe(record.start)))
                for position, _ in records.replay(record):
                    print(json.dumps(records.describe(position)))
                continue
            if len(files) > 1:
                print("\n" * bool(index) + printable(str(path)))
            for line in narrate(record):
                print(printable(line))
