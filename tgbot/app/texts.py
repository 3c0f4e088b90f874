"""The page's own words, which it gets in its reader's language."""

from tgbot.app.protocol import Welcome
from tgbot.wording.language import N_, Language

CONNECTING = N_("Connecting…")
_TEXTS = {
    "h": N_("{rank} of hearts"),
    "d": N_("{rank} of diamonds"),
    "s": N_("{rank} of spades"),
    "c": N_("{rank} of clubs"),
    "J": N_("jack"),
    "Q": N_("queen"),
    "K": N_("king"),
    "A": N_("ace"),
    "X": N_("joker"),
    "?": N_("face-down card"),
    "hand": N_("Hand"),
    "up": N_("Face up"),
    "down": N_("Face down"),
    "in_hand": N_("Cards in hand: {n}"),
    "stock": N_("Stock"),
    "pile": N_("Pile"),
    "burned": N_("Burned"),
    "sure": N_("Tap again: {move}"),
    "pick": N_("Your turn: tap a card"),
    "share": N_("Share"),
    "skip": N_("Skip to now"),
    "talk": N_("Say something"),
    "send": N_("Say it"),
    "close": N_("Close"),
    "more": N_("More"),
    "games": N_("Your games"),
    "no_games": N_("You are not in any game."),
    "finished": N_("Replays"),
    "play": N_("Play the replay"),
    "pause": N_("Pause"),
    "previous": N_("Previous move"),
    "next": N_("Next move"),
    "move": N_("Move of the game"),
    "connecting": CONNECTING,
}


def welcome(_: Language) -> Welcome:
    blanks = {name: f"{{{name}}}" for name in ("rank", "n", "move")}  # for the page to fill in
    return Welcome(_.code.replace("_", "-"), {key: _(text, **blanks) for key, text in _TEXTS.items()})
