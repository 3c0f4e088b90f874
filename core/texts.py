"""The mark on English text that the bot translates."""


def N_(text: str) -> str:
    """Marks a text for the catalogues. It is translated later, where it is shown."""
    return text
