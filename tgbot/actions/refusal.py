"""How a command says no."""


class Refusal(Exception):
    """A command that changes nothing. The words for its code are in `tgbot.wording.refusals`."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code, self.values = code, values
