"""The whole of a game's rules, for /rules."""

from core.cards import show_rank
from core.options import Topic
from core.rules import OPTION_DESCRIPTIONS, POWERS, STALEMATE, Power, Rules
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.rules import meaning, power_labels, power_meanings, rank_meaning, rules_name, special_ranks
from tgbot.wording.table_text import signs_legend
from tgbot.wording.text import bold, lines, paragraphs

# Any other option is told only when it is not at its default, which is what a reader assumes.
_ALWAYS_TOLD = {"deal", "opener", "four", "draw", "after_pickup", "ending"}
_MOST_RANKS_IN_FULL = 7


def table_rules(_: Language, table: TableView) -> str:
    return rules_text(_, table.rules, Labels(table).title, table.terms.rules_name)


def rules_text(_: Language, rules: Rules, heading: str = "", name: str = "") -> str:
    def told(topic: Topic) -> list[str]:
        return _options(_, rules, topic)

    drawn = _("A drawn card that fits is played. If it misses, you pick it up with the pile.")
    draw, *pickup = told(Topic.PICKUP)
    deal, *more_deal = told(Topic.DEAL)
    return paragraphs(
        lines(heading, bold(_("Rules: {name}", name=rules_name(_, rules, name)))),
        lines(_("Get rid of all your cards."), *told(Topic.ENDING)),
        lines(
            bold(_("The deal")),
            f"{deal} {meaning(_, 'hand', rules.hand_size)}",
            _("First, swap between your hand and your face-up cards: you will want the best ones up."),
            *more_deal,
        ),
        lines(
            bold(_("Your turn")),
            _("Play one or more cards of one rank, equal to the top of the pile or higher. Aces are high."),
            ""
            if rules.stock == "none"
            else _("Your hand refills to {n} while the stock lasts.", n=rules.hand_size),
            _("With no hand left, play your face-up cards. Then flip the face-down ones, blind."),
            *told(Topic.PLAY),
            *told(Topic.FOUR),
            snap_limit(_, rules),
        ),
        lines(
            bold(_("Picking up")),
            draw,
            ""
            if rules.draw == "never"
            else f"{drawn} {_('With no stock and nothing that fits, pick up the pile.')}",
            _("A flipped card that fits is played. If it misses, you pick it up with the pile."),
            *pickup,
        ),
        lines(bold(_("Special cards")), powers_text(_, rules)),
        _("After {n} moves without progress the game ends, and the fewest cards win.", n=STALEMATE),
        lines(bold(_("Signs")), signs_legend(_)),
    )


def snap_limit(_: Language, rules: Rules) -> str:
    """These two options together leave a one-pack game no snap at all, which nobody would guess."""
    if not (rules.snap and rules.four == "together"):
        return ""
    return _("As only four played together count, a snap is four cards on a fifth, which takes two packs.")


def _options(_: Language, rules: Rules, topic: Topic) -> list[str]:
    in_play = _powers_in_play(rules)
    # The hand's size is told with the deal, and where a burn cannot go with its card.
    untold = {
        "hand": True,
        "lower_strict": "lower" not in in_play,
        "burn_on_lower": True,
    }
    return [
        meaning(_, name, getattr(rules, name))
        for name, option in OPTION_DESCRIPTIONS.items()
        if option.topic is topic
        and not untold.get(name)
        and (name in _ALWAYS_TOLD or getattr(rules, name) != option.default)
    ]


def _powers_in_play(rules: Rules) -> set[Power]:
    return {power for rank in special_ranks(rules) for power in rules.powers[rank]}


def powers_text(_: Language, rules: Rules) -> str:
    """A line for each special rank. When they are many, each power is explained once, to fit one message."""
    ranks, in_play = special_ranks(rules), _powers_in_play(rules)
    if len(ranks) <= _MOST_RANKS_IN_FULL and sum(len(rules.powers[rank]) for rank in ranks) <= 16:
        told = [f"{bold(show_rank(rank))}: {rank_meaning(_, rules, rank)}" for rank in ranks]
        return lines(*told) or _("No special cards")
    return lines(
        *(f"{bold(show_rank(rank))}: {power_labels(_, *rules.powers[rank])}" for rank in ranks),
        *(power_line(_, power) for power in POWERS if power in in_play),
        _("Even a wild card does not go on an attack card.") if {"attack", "wild"} <= in_play else "",
        "" if rules.burn_on_lower or not {"lower", "burn"} <= in_play else meaning(_, "burn_on_lower", False),
    )


def power_line(_: Language, power: Power) -> str:
    return f"{bold(power_labels(_, power))}: {power_meanings(_, power)}"
