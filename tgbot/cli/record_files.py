"""Record files for the commands that read them, and the exit codes of their faults."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn, TypeVar

import typer

from core.engine import IllegalMove
from core.record import MAX_BYTES, Record, RecordError, read_record, read_rules_file
from core.rules import Rules

T = TypeVar("T")

ILLEGAL_MOVE = 1
BAD_INPUT = 2

_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@contextmanager
def opened_record(path: Path) -> Iterator[Record]:
    """Read a record. A fault in it, or an illegal move while it is open, ends the command."""
    record = _read(path, read_record)
    try:
        yield record
    except IllegalMove as error:
        fail(f"{path}: {_shortened(str(error))}", ILLEGAL_MOVE)


def read_house_rules(path: Path) -> Rules:
    """A fault in the file ends the command."""
    return _read(path, read_rules_file)


def _read(path: Path, parse: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            return parse(file.read(MAX_BYTES + 1))
    except OSError as error:
        fail(f"{path}: {error.strerror}", BAD_INPUT)
    except RecordError as error:
        fail(f"{path}: {_shortened(str(error))}", BAD_INPUT)


def _shortened(message: str) -> str:
    """A message may quote any length of the file. Its place is at its start, and the cause at its end."""
    return message if len(message) <= 500 else f"{message[:100]}…{message[-300:]}"


def fail(message: str, code: int) -> NoReturn:
    typer.echo(printable(message), err=True)
    raise typer.Exit(code)


def printable(text: str) -> str:
    """Text that cannot steer a terminal, break a line or reorder one."""
    return "".join("\ufffd" if _is_control(character) else character for character in text)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
