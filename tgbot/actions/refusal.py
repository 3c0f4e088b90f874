class Refusal(Exception):
    """A command that changes nothing. The text is plain, and is translated for whoever asked."""

    def __init__(self, text: str, /, **values: object) -> None:
        super().__init__(text)
        self.text, self.values = text, values
