"""The private Redis's files: whether there is room for more, and whether any have lost their end."""

import errno
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tgbot.settings import SetupError

_LENGTH_FILE = "aof.length"
_ROOM = 1 << 20


class Extent(NamedTuple):
    """How far the append-only file has been written."""

    name: str
    inode: int
    size: int


def disk_is_full(directory: Path) -> bool:
    """Tried by writing, since free space says nothing of a quota."""
    try:
        with tempfile.TemporaryFile(dir=directory) as probe:
            probe.write(os.urandom(_ROOM))
            probe.flush()
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False


def extent(directory: Path) -> Extent | None:
    """Of the file that is being appended to. Redis 7 numbers them, and older servers have only one."""
    numbered = directory.glob("appendonlydir/*.incr.aof")
    path = max(numbered, key=lambda each: _number(each.name), default=directory / "appendonly.aof")
    with suppress(FileNotFoundError):
        status = path.stat()
        return Extent(path.name, status.st_ino, status.st_size)
    return None


def record(directory: Path, written: Extent) -> None:
    """Note what is known to be on disk. Redis itself takes a file that has been cut for a whole one."""
    draft = directory / f"{_LENGTH_FILE}.{os.getpid()}"
    try:
        draft.write_text(" ".join(map(str, written)))
        draft.replace(directory / _LENGTH_FILE)
    finally:
        draft.unlink(missing_ok=True)


def require_whole(directory: Path) -> None:
    try:
        name, inode, size = (directory / _LENGTH_FILE).read_text().split()
        known = Extent(name, int(inode), int(size))
    except (FileNotFoundError, ValueError):
        return
    found = extent(directory)
    if found is None or _number(found.name) < _number(known.name):
        loss = "is missing"
    elif _is_same_file(found, known) and found.size < known.size:
        loss = f"has lost its last {known.size - found.size:,} bytes"
    else:
        return
    raise SetupError(
        f"The private Redis's append-only file {loss}, and stored moves with it. Restore a backup, "
        f"or to go on with what is left, delete {directory / _LENGTH_FILE}."
    )


def _is_same_file(found: Extent, known: Extent) -> bool:
    # An unnumbered file keeps its name when it is rewritten, and so shrinks.
    return found.name == known.name and (_number(found.name) > 0 or found.inode == known.inode)


def _number(name: str) -> int:
    found = re.search(r"\.(\d+)\.incr", name)
    return int(found[1]) if found else 0
