"""The powers that a rank can have, in the words that players read, and those that cannot share a rank."""

from typing import Literal, NamedTuple, TypeAlias

from core.texts import N_

Power: TypeAlias = Literal[
    "wild", "reset", "invisible", "lower", "burn", "reverse", "skip", "again", "attack"
]


class PowerDescription(NamedTuple):
    label: str
    meaning: str


POWER_DESCRIPTIONS: dict[Power, PowerDescription] = {
    "wild": PowerDescription(N_("wild"), N_("goes on anything")),
    "reset": PowerDescription(N_("resets"), N_("anything may follow it")),
    "invisible": PowerDescription(N_("invisible"), N_("the card under it stays the one to beat")),
    "lower": PowerDescription(N_("go lower"), N_("the next play must be this rank or lower")),
    "burn": PowerDescription(N_("burns"), N_("burns the pile, and you lead again")),
    "reverse": PowerDescription(N_("reverses"), N_("reverses the direction")),
    "skip": PowerDescription(N_("skips"), N_("each one skips a player")),
    "again": PowerDescription(N_("play again"), N_("you play again, on top of it")),
    "attack": PowerDescription(
        N_("attacks"),
        N_("only another attack card goes on it, and it leaves the game when the pile is picked up"),
    ),
}


def clash(first: Power, second: Power) -> str | None:
    """Why two powers cannot share a rank, or None if they can."""
    pair = {first, second}
    if "burn" in pair and "wild" not in pair:
        return N_("A burn clears the pile and keeps the turn, which leaves the other power nothing to do.")
    if pair <= {"reset", "invisible", "lower", "attack"}:
        return N_("Each says something different about what may follow.")
    if pair in ({"again", "skip"}, {"again", "attack"}):
        return N_("One keeps the turn and the other passes it on.")
    return None
