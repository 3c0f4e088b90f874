"""The backup file, which does not depend on the version of Redis.

    "shithead backup\\n", one byte for this layout's version, and the stored documents' format and revision
    items, each a four-byte length and then MessagePack; a later item replaces an earlier one of its name
    a length of zero, and the SHA-256 of all that came before

The first layout had no revision. Any later one must begin with the same line and version byte.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

import msgspec

from tgbot.settings import SetupError
from tgbot.store import codec, keys
from tgbot.store.codec import document_kinds

VERSION = 2
PARTIAL = ".partial"
_MAGIC = b"shithead backup\n"
_LARGEST_ITEM = (1 << 32) - 1
LOOSE_KEYS = (keys.OUTAGES, keys.BOT, keys.COUNTS)  # what is saved besides the documents


class Item(NamedTuple):
    """One key, without the prefix."""

    name: str
    kind: Literal["string", "list", "hash", "none"]
    expires: float | None
    values: list[bytes]  # of a hash, fields and values in turn


class Writer:
    def __init__(self, file: BinaryIO, older: tuple[int, int] | None = None) -> None:
        """`older` is the data's format and revision, so that its own release can restore the file."""
        self._file, self._checksum = file, hashlib.sha256()
        version = older or (codec.FORMAT, codec.REVISION)
        self._is_first_layout = version[0] == 1
        self._write(_MAGIC + bytes([1, 1] if self._is_first_layout else [VERSION, *version]))

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            if self._is_first_layout and keys.PREFIX + item.name in (keys.BOT, keys.COUNTS):
                continue  # its reader would take them for damage
            data = msgspec.msgpack.encode(item)
            if len(data) > _LARGEST_ITEM or not _is_sound(item):
                raise SetupError(
                    f"The key {keys.PREFIX}{item.name} cannot be saved, so no backup was written."
                )
            self._write(len(data).to_bytes(4))
            self._write(data)

    def seal(self) -> None:
        """Slow, since it waits for the disk."""
        self._write(bytes(4))
        self._file.write(self._checksum.digest())
        self._file.flush()
        os.fsync(self._file.fileno())

    def _write(self, data: bytes) -> None:
        self._checksum.update(data)
        self._file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner may read, and that takes the place of `path` only if all goes well."""
    if path.exists() and not _may_replace(path):
        raise SetupError(f"{path} exists and is not a backup, so it is left alone. Choose another name.")
    target = path.resolve()
    descriptor, draft = tempfile.mkstemp(PARTIAL, f".{target.name[:50]}.", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) in (_MAGIC, b"")


class Reader:
    """Checks the whole file when it is made, and again each time that the items are read."""

    def __init__(self, file: BinaryIO, name: Path) -> None:
        self._file, self._name = file, name
        self.checksum = ""
        for _ in self.items():
            pass

    def items(self) -> Iterator[Item]:
        file, checksum = self._file, hashlib.sha256()
        damaged = SetupError(f"{self._name} is damaged or cut short. Nothing was changed.")

        def read(size: int) -> bytes:
            if size > length or len(data := file.read(size)) < size:
                raise damaged
            checksum.update(data)
            return data

        length = file.seek(0, os.SEEK_END)
        file.seek(0)
        if file.read(len(_MAGIC)) != _MAGIC:
            raise SetupError(f"{self._name} is not a file that `shithead backup` wrote. Nothing was changed.")
        checksum.update(_MAGIC)
        version, stored_format = read(2)
        revision = read(1)[0] if version > 1 else 0
        if version > VERSION or (stored_format, revision) > (codec.FORMAT, codec.REVISION):
            raise SetupError(f"{self._name} is from a newer release: upgrade first. Nothing was changed.")
        while size := int.from_bytes(read(4)):
            try:
                item = msgspec.msgpack.decode(read(size), type=Item)
            except (ValueError, RecursionError):
                raise damaged from None
            if not _is_sound(item):
                raise damaged
            yield item
        if file.read(checksum.digest_size + 1) != checksum.digest():
            raise damaged
        self.checksum = checksum.hexdigest()


def _is_sound(item: Item) -> bool:
    count = len(item.values)
    fits = {"none": count == 0, "string": count == 1, "list": count > 0, "hash": count > 0 and count % 2 == 0}
    key = keys.PREFIX + item.name
    return fits[item.kind] and (key in LOOSE_KEYS or key.startswith(_saved_prefixes()))


def document_prefixes() -> dict[str, list[str]]:
    """How the keys of each kind of document begin, and those of its companions."""
    return {keys.document((kind, "")): keys.companions((kind, "")) for kind in document_kinds()}


@cache
def _saved_prefixes() -> tuple[str, ...]:
    return tuple(prefix for own, companions in document_prefixes().items() for prefix in (own, *companions))
