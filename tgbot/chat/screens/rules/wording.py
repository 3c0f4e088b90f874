"""The rules in force, in plain words, generated from the rule data."""

from core.cards import JOKER, RANKS, Rank, show_rank
from core.presets import PRESETS
from core.rules import OPTIONS, STALEMATE, Power, Rules
from tgbot.chat.screens.language import N_, Language
from tgbot.chat.screens.layout import bold, lines, paragraphs

PRESET_NAMES = {
    "sevens": N_("Sevens"),
    "fives": N_("Fives"),
    "classic": N_("Classic"),
    "pub": N_("Pub"),
    "chance": N_("Chance"),
}
POWER_NAMES: dict[Power, str] = {
    "wild": N_("wild"),
    "reset": N_("resets"),
    "invisible": N_("invisible"),
    "lower": N_("go lower"),
    "burn": N_("burns"),
    "reverse": N_("reverses"),
    "skip": N_("skips"),
    "again": N_("play again"),
}
POWER_MEANINGS: dict[Power, str] = {
    "wild": N_("goes on anything"),
    "reset": N_("anything may follow it"),
    "invisible": N_("the card under it stays the one to beat"),
    "lower": N_("the next play must be this rank or lower"),
    "burn": N_("burns the pile, and you lead again"),
    "reverse": N_("reverses the direction"),
    "skip": N_("each one skips a player"),
    "again": N_("you play again, on top of it"),
}
_CHOICES: dict[tuple[str, object], str] = {
    ("jokers", False): N_("No jokers."),
    ("jokers", True): N_("Two jokers in each pack."),
    ("opener", "first_seat"): N_("A random player starts, with any card."),
    ("opener", "3"): N_("Whoever holds a 3, or else the next rank up, starts with it: red before black."),
    ("opener", "4"): N_("Whoever holds a 4, or else the next rank up, starts with it: red before black."),
    ("four", "together"): N_("Four of a kind burn the pile, but only when played together."),
    ("four", "run"): N_("Four of a kind in a row burn the pile, whoever played them."),
    ("four", "through_invisible"): N_(
        "Four of a kind in a row burn the pile, even with invisible cards between."
    ),
    ("burn_on_lower", False): N_("A higher card that burns cannot go on a “go lower” card."),
    ("burn_on_lower", True): N_("A wild card that burns also goes on a “go lower” card."),
    ("draw", "never"): N_("If nothing fits, pick up the pile."),
    ("draw", "when_stuck"): N_(
        "If nothing fits, try the top card of the stock. If that fails too, pick up the pile."
    ),
    ("draw", "any_time"): N_(
        "On any turn you may try the top card of the stock. If it fails, pick up the pile."
    ),
    ("after_pickup", "next"): N_("After a pickup, the next player leads."),
    ("after_pickup", "same"): N_("Whoever picks up leads."),
    ("after_pickup", "previous"): N_("After a pickup, the previous player leads."),
    ("free_pickup", False): N_("You may not pick up by choice."),
    ("free_pickup", True): N_("You may pick up the pile by choice."),
    ("pickup_takes_face_up", False): N_("Face-up cards stay on the table when you pick up."),
    ("pickup_takes_face_up", True): N_("Picking up while on your face-up cards takes one of them too."),
    ("stacking", False): N_("No stacking."),
    ("stacking", True): N_(
        "Before you play, you may stack hand cards on your face-up cards of the same rank."
    ),
    ("ending", "first_out"): N_("The first player out wins, and the game stops."),
    ("ending", "last_in"): N_("Play goes on until one player is left with cards, and loses."),
}


def meaning(_: Language, option: str, value: object) -> str:
    """One line for one choice of one option."""
    if option == "deal":
        return _("{n} cards face down, {n} face up and {n} in hand.", n=value)
    if option == "packs":
        return _.plural("{n} pack of cards.", "{n} packs of cards.", int(str(value)))
    return _(_CHOICES[option, value])


def special_ranks(rules: Rules) -> list[Rank]:
    return [rank for rank in RANKS if rules.powers[rank] and (rank != JOKER or rules.jokers)]


def specials(_: Language, rules: Rules) -> str:
    """`2 resets · 7 go lower · 10 burns`"""
    parts = []
    for rank in special_ranks(rules):
        powers = [power for power in rules.powers[rank] if power != "wild"] or rules.powers[rank]
        parts.append(f"{bold(show_rank(rank))} {', '.join([_(POWER_NAMES[power]) for power in powers])}")
    return " · ".join(parts) or _("No special cards")


def preset_label(_: Language, name: str) -> str:
    """Short enough for a button."""
    ranks = " ".join(map(show_rank, special_ranks(PRESETS[name])))
    return f"{_(PRESET_NAMES[name])} · {ranks}"


def presets_overview(_: Language) -> str:
    return lines(*(f"{bold(_(PRESET_NAMES[name]))}: {_flavour(_, rules)}" for name, rules in PRESETS.items()))


def _flavour(_: Language, rules: Rules) -> str:
    draws = {"never": [], "when_stuck": [_("draw when stuck")], "any_time": [_("draw at any time")]}
    ending = _("first out wins") if rules.ending == "first_out" else _("last one loses")
    return " · ".join([specials(_, rules), *draws[rules.draw], ending])


def rules_name(_: Language, rules: Rules) -> str:
    name = _(PRESET_NAMES[rules.preset])
    return name if rules == PRESETS[rules.preset] else _("{preset}, with changes", preset=name)


def summary(_: Language, rules: Rules) -> str:
    """The special cards, the ending, and whatever differs from the preset."""
    base = PRESETS[rules.preset]
    told = [name for name in OPTIONS if name == "ending" or getattr(rules, name) != getattr(base, name)]
    return lines(
        f"🃏 {bold(rules_name(_, rules))}: {specials(_, rules)}",
        *(meaning(_, name, getattr(rules, name)) for name in told),
    )


def powers_line(_: Language, rules: Rules, rank: Rank) -> str:
    return f"{bold(show_rank(rank))}: " + " · ".join(_(POWER_MEANINGS[power]) for power in rules.powers[rank])


def rules_text(_: Language, rules: Rules, heading: str = "") -> str:
    def told(*options: str) -> list[str]:
        return [meaning(_, option, getattr(rules, option)) for option in options]

    def if_on(*options: str) -> list[str]:
        return told(*(option for option in options if getattr(rules, option)))

    in_play = {power for rank in special_ranks(rules) for power in rules.powers[rank]}
    no_burn_on_lower = (
        told("burn_on_lower") if {"lower", "burn"} <= in_play and not rules.burn_on_lower else []
    )
    return paragraphs(
        lines(heading, bold(_("Rules: {name}", name=rules_name(_, rules)))),
        lines(_("Get rid of all your cards."), *told("ending")),
        lines(
            bold(_("The deal")),
            *told("deal"),
            *(told("packs") if rules.packs > 1 else []),
            *if_on("jokers"),
            _("First, swap between your hand and your face-up cards: you will want the best ones up."),
            *told("opener"),
        ),
        lines(
            bold(_("Your turn")),
            _("Play one or more cards of one rank, equal to the top of the pile or higher. Aces are high."),
            _("Your hand refills to {n} while the stock lasts.", n=rules.deal),
            *told("draw", "after_pickup", "four"),
            *if_on("free_pickup", "stacking"),
            _("With no hand left, play your face-up cards. Then flip the face-down ones, blind."),
            *if_on("pickup_takes_face_up"),
        ),
        lines(
            bold(_("Special cards")),
            *([powers_line(_, rules, rank) for rank in special_ranks(rules)] or [_("No special cards")]),
            *no_burn_on_lower,
        ),
        _("After {n} moves without progress the game ends, and the fewest cards win.", n=STALEMATE),
    )
