"""A player who knows nothing but the buttons in front of them."""

from .model.messages import Message
from .protocol.keyboards import Button

# Ordinary ranks first, and those that are special in some preset last.
_ORDER = "46895JQKA732TX"


def move_of(button: Button) -> str:
    """`play 77` for the button `m:<table>:<token>:play 77`, and nothing for one that makes no move."""
    return button.data.split(":", 3)[3] if button.data and button.data.startswith("m:") else ""


def move_buttons(message: Message) -> list[Button]:
    return [button for row in message.buttons for button in row if move_of(button)]


def sensible_move(message: Message) -> Button | None:
    """Ready; or all the cards of a low rank; or else whatever is left to do."""

    def preference(button: Button) -> tuple[int, ...]:
        verb, _, ranks = move_of(button).partition(" ")
        if verb == "play":
            return 1, _ORDER.index(ranks[0]), -len(ranks)
        return (("ready", "play", "flip", "draw", "pickup", "stack", "swap").index(verb),)

    return min(move_buttons(message), key=preference, default=None)
