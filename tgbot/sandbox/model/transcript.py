"""A chat as plain text, for reading and for golden tests."""

from collections.abc import Iterable
from datetime import UTC, datetime

from .messages import Message


def transcript(messages: Iterable[Message]) -> str:
    return "\n".join(map(_entry, messages))


def full_transcript(messages: Iterable[Message]) -> str:
    """Each entry is headed by when it was sent and, if so, deleted, in UTC."""
    entries = []
    for message in messages:
        deleted = "" if message.deleted_at is None else f", deleted {_time(message.deleted_at)}"
        entries.append(f"[{_time(message.sent_at)}{deleted}] {_entry(message)}")
    return "\n".join(entries)


def _time(unix: float) -> str:
    return f"{datetime.fromtimestamp(unix, UTC):%Y-%m-%d %H:%M}"


def _entry(message: Message) -> str:
    if message.service:
        return f"-- {message.text} --\n"
    heading = message.author
    if message.from_bot and not message.silent:
        heading += " 🔔"
    if message.edited:
        heading += " (edited)"
    lines = message.text.splitlines()
    if message.photo:
        lines.insert(0, "<photo>")
    if message.location:
        lines.insert(0, "<location {latitude}, {longitude}>".format_map(message.location))
    if message.document:
        lines.insert(0, f"<document {message.file_name}>")
    lines += [" ".join(f"[ {button.text} ]" for button in row) for row in message.buttons]
    return f"{heading}:\n" + "".join(f"  {line}".rstrip() + "\n" for line in lines)
