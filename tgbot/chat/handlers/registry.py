"""Decorators that make a function the handler of a button or a command."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from tgbot.chat.buttons.base import ButtonData, Where
from tgbot.chat.handlers.request import Request

P = ParamSpec("P")
T = TypeVar("T")
Action: TypeAlias = Callable[[Request], None]
TextAction: TypeAlias = Callable[[Request, str], None]
TapHandler: TypeAlias = Callable[Concatenate[Request, P], None]

# Both by name, and by whether the chat is private.
TAPS: dict[tuple[str, bool], tuple[type[ButtonData], Callable[..., None]]] = {}
COMMANDS: dict[tuple[str, bool], TextAction] = {}


def on_tap(button: Callable[P, ButtonData]) -> Callable[[TapHandler[P]], TapHandler[P]]:
    """The handler takes the button's fields, which the type checker holds it to."""
    declared = cast(type[ButtonData], button)

    def register(handler: TapHandler[P]) -> TapHandler[P]:
        _add(TAPS, str(declared.__struct_config__.tag), declared.where, (declared, handler))
        return handler

    return register


def on_command(name: str, where: Where) -> Callable[[Action], Action]:
    def register(handler: Action) -> Action:
        on_command_with_text(name, where)(lambda request, _text: handler(request))
        return handler

    return register


def on_command_with_text(name: str, where: Where) -> Callable[[TextAction], TextAction]:
    def register(handler: TextAction) -> TextAction:
        _add(COMMANDS, name, where, handler)
        return handler

    return register


def _add(routes: dict[tuple[str, bool], T], name: str, where: Where, route: T) -> None:
    for in_private in {"group": [False], "private": [True], "anywhere": [False, True]}[where]:
        if routes.setdefault((name, in_private), route) is not route:
            raise ValueError(f"{name} has two handlers")
