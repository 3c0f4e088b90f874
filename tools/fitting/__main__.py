"""Fit the weights of `normal` and `hard`, and write them as a module."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from core.computer import fitted
from tools.fitting.fit import Fitting


def main(
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 1,
    rounds: Annotated[int, typer.Option(min=1, help="How many times the weights move.")] = 300,
    games: Annotated[int, typer.Option(min=1, help="The games of each round.")] = 600,
    output: Annotated[Path, typer.Option(dir_okay=False, help="Written after each round.")] = Path(
        fitted.__file__
    ),
) -> None:
    """Fit the computer players' weights."""
    fitting = Fitting(seed)
    command = f"python -m tools.fitting --seed {seed} --rounds {rounds} --games {games}"
    for number, result in enumerate(fitting.run(rounds, games), 1):
        print(f"round {number} of {rounds}: mean result {result:.3f}", file=sys.stderr)
        output.write_text(fitting.source(command), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
