"""Putting texts together. They are HTML, of the few tags that Telegram takes."""


def lines(*parts: str) -> str:
    return "\n".join([part for part in parts if part])


def paragraphs(*parts: str) -> str:
    return "\n\n".join([part for part in parts if part])


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def length(text: str) -> int:
    """As Telegram counts. Given HTML, this is an upper bound."""
    return len(text.encode("utf-16-le")) // 2
