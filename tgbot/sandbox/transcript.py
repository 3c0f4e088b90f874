"""A chat as plain text, for reading and for golden tests."""

from collections.abc import Iterable

from .messages import Message


def transcript(messages: Iterable[Message]) -> str:
    return "\n".join(map(_entry, messages))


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
    if message.document:
        lines.insert(0, f"<document {message.file_name}>")
    lines += [" ".join(f"[ {button.text} ]" for button in row) for row in message.buttons]
    return f"{heading}:\n" + "".join(f"  {line}".rstrip() + "\n" for line in lines)
