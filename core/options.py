"""How an option is described. Each one is declared once, as a field of `core.rules.Rules`."""

from dataclasses import field
from enum import Enum
from typing import Any, NamedTuple

from core.texts import N_


class Topic(Enum):
    """The part of the game that an option changes. The value is its heading."""

    DEAL = N_("The deal")
    PLAY = N_("Playing cards")
    FOUR = N_("Four of a kind")
    PICKUP = N_("Picking up")
    ENDING = N_("The ending")


class Choice(NamedTuple):
    value: object
    meaning: str  # a whole sentence, in which `{n}` is the value
    label: str = ""  # for a button; a number is its own label


class Option(NamedTuple):
    topic: Topic
    label: str
    default: object
    choices: tuple[Choice, ...]

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def choice(self, value: object) -> Choice:
        return next(choice for choice in self.choices if choice.value == value)


def option(topic: Topic, label: str, *choices: Choice, default: object) -> Any:
    """A dataclass field that carries its description."""
    return field(default=default, metadata={"option": Option(topic, label, default, choices)})


def switch(topic: Topic, label: str, *, on: str, off: str, default: bool = False) -> Any:
    return option(topic, label, Choice(False, off), Choice(True, on), default=default)
