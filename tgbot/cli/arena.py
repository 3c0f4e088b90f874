"""`shithead arena`: computer players against each other."""

from pathlib import Path
from typing import Annotated

import typer


def arena(
    levels: Annotated[
        list[str], typer.Argument(metavar="LEVEL LEVEL...", help="easy, normal or hard, for 2 to 8 seats.")
    ],
    preset: Annotated[
        str | None, typer.Option(help="sevens (the default), fives, classic, pub or chance.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record into this folder.")
    ] = None,
    rules: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help='House rules as a record writes them, like {"preset": "fives", "snap": true}, or a record.',
            readable=False,
        ),
    ] = None,
) -> None:
    """Play computer players against each other on all cores, rotating the seats over the same deals."""
    from core.computer.levels import LEVELS
    from core.presets import read_rules
    from core.rules import MAX_SEATS, MIN_SEATS, RulesError
    from tgbot.cli.record_files import BAD_INPUT, fail, read_house_rules
    from tgbot.cli.tournament import Tournament

    by_name = {str(level): level for level in LEVELS}
    for name in levels:
        if name.lower() not in by_name:
            fail(f"unknown level {name!r}: the levels are {', '.join(LEVELS)}", BAD_INPUT)
    if not MIN_SEATS <= len(levels) <= MAX_SEATS:
        fail(f"name {MIN_SEATS} to {MAX_SEATS} levels, one for each seat, such as: hard easy", BAD_INPUT)
    if rules is not None and preset is not None:
        fail('give --preset or --rules, not both: the file names its own "preset"', BAD_INPUT)
    try:
        chosen = (
            read_house_rules(rules) if rules else read_rules({} if preset is None else {"preset": preset})
        )
        chosen.enough_for(len(levels))
        seated = tuple(by_name[name.lower()] for name in levels)
        tournament = Tournament(chosen, seated, games, seed, records)
        tournament.prepare_folder()
        results = tournament.run()
    except RulesError as error:
        fail(str(error), BAD_INPUT)
    except OSError as error:
        fail(f"{error.filename or 'arena'}: {error.strerror}", BAD_INPUT)
    print(tournament.report(results))
