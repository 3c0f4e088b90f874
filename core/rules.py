"""Rules are data: a set of powers for each rank, and the options, each declared here with its description."""

import json
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

from core.cards import RANK_LETTERS, RANK_OF, RANKS, Cards, Rank, pack, rank_of
from core.options import Choice, Option, Topic, option, switch
from core.powers import POWER_DESCRIPTIONS, clash
from core.powers import Power as Power
from core.texts import N_

Powers: TypeAlias = tuple[tuple[Power, ...], ...]
POWERS: tuple[Power, ...] = tuple(POWER_DESCRIPTIONS)

MIN_SEATS = 2
MAX_SEATS = 8
STALEMATE_WARNING = 80
STALEMATE = 100


class RulesError(ValueError):
    """Rules that cannot be played."""


class PowersClash(RulesError):
    """Two powers that cancel each other on one rank."""

    def __init__(self, rank: Rank, first: Power, second: Power) -> None:
        super().__init__(f"{RANK_LETTERS[rank]} cannot be both {first} and {second}")
        self.rank, self.first, self.second = rank, first, second


class Lookup(NamedTuple):
    """The powers laid out for `bytes.translate`, which takes what to leave out."""

    invisible_cards: bytes
    unfit_ranks: tuple[bytes, ...]  # by the rank to beat
    wild_ranks: bytes


@dataclass(frozen=True)
class Rules:
    """A new option goes last, and its default is how the game was played without it."""

    preset: str
    powers: Powers
    deal: int = option(
        Topic.DEAL,
        N_("Table cards"),
        *(Choice(n, N_("{n} cards face down and {n} face up.")) for n in (3, 4, 5)),
        default=3,
    )
    jokers: bool = switch(Topic.DEAL, N_("Jokers"), on=N_("Two jokers in each pack."), off=N_("No jokers."))
    packs: int = option(
        Topic.DEAL,
        N_("Packs"),
        Choice(1, N_("One pack of cards.")),
        Choice(2, N_("Two packs of cards.")),
        Choice(3, N_("Three packs of cards.")),
        default=1,
    )
    opener: Literal["first_seat", "3", "4", "face_up"] = option(
        Topic.DEAL,
        N_("Who starts"),
        Choice("first_seat", N_("A random player starts, with any card."), N_("At random")),
        Choice("3", N_("Whoever holds a 3, or else the next rank up, starts with it: red before black.")),
        Choice("4", N_("Whoever holds a 4, or else the next rank up, starts with it: red before black.")),
        Choice(
            "face_up",
            N_("Whoever shows the lowest face-up card, counting from 3, starts with any card."),
            N_("Lowest face up"),
        ),
        default="first_seat",
    )
    four: Literal["together", "run", "through_invisible"] = option(
        Topic.FOUR,
        N_("What counts as four"),
        Choice(
            "together", N_("Four of a kind burn the pile, but only when played together."), N_("Together")
        ),
        Choice("run", N_("Four of a kind in a row burn the pile, whoever played them."), N_("In a row")),
        Choice(
            "through_invisible",
            N_("Four of a kind in a row burn the pile, even with invisible cards between."),
            N_("Past invisible cards"),
        ),
        default="run",
    )
    burn_on_lower: bool = switch(
        Topic.PLAY,
        N_("Burning on “lower”"),
        on=N_("A wild card that burns also goes on a “go lower” card."),
        off=N_("A higher card that burns cannot go on a “go lower” card."),
        default=True,
    )
    draw: Literal["never", "when_stuck", "any_time"] = option(
        Topic.PICKUP,
        N_("Drawing"),
        Choice("never", N_("If nothing fits, pick up the pile."), N_("No drawing")),
        Choice("when_stuck", N_("If nothing fits, try the top card of the stock."), N_("When stuck")),
        Choice("any_time", N_("On any turn you may try the top card of the stock."), N_("On any turn")),
        default="never",
    )
    after_pickup: Literal["next", "same", "previous"] = option(
        Topic.PICKUP,
        N_("After a pickup"),
        Choice("next", N_("After a pickup, the next player leads."), N_("Next player")),
        Choice("same", N_("Whoever picks up leads."), N_("Same player")),
        Choice("previous", N_("After a pickup, the previous player leads."), N_("Previous player")),
        default="next",
    )
    free_pickup: bool = switch(
        Topic.PICKUP,
        N_("Pickup by choice"),
        on=N_("You may pick up the pile by choice."),
        off=N_("You may not pick up by choice."),
    )
    pickup_takes_face_up: bool = switch(
        Topic.PICKUP,
        N_("Face-up pickup"),
        on=N_("Picking up while on your face-up cards takes one of them too."),
        off=N_("Face-up cards stay on the table when you pick up."),
    )
    stacking: bool = switch(
        Topic.PLAY,
        N_("Stacking"),
        on=N_("Before you play, you may stack hand cards on your face-up cards of the same rank."),
        off=N_("No stacking."),
    )
    ending: Literal["first_out", "last_in"] = option(
        Topic.ENDING,
        N_("Who wins"),
        Choice("first_out", N_("The first player out wins, and the game stops."), N_("First out wins")),
        Choice(
            "last_in",
            N_("Play goes on until one player is left with cards, and loses."),
            N_("Last one loses"),
        ),
        default="last_in",
    )
    lower_strict: bool = switch(
        Topic.PLAY,
        N_("Strictly lower"),
        on=N_("A “go lower” card cannot be followed by its own rank, unless that rank is wild."),
        off=N_("A “go lower” card may be followed by its own rank."),
    )
    finish_on_wild: bool = switch(
        Topic.ENDING,
        N_("Going out on a wild card"),
        on=N_("Your last card may be a wild one."),
        off=N_("You cannot go out on a wild card, except on an empty pile. A last face-down one misses."),
        default=True,
    )
    across_zones: bool = switch(
        Topic.PLAY,
        N_("Hand and face up together"),
        on=N_(
            "With the stock gone, face-up cards may join the last cards of your hand, if all are one rank."
        ),
        off=N_("Hand cards and face-up cards are never played together."),
    )
    follow_up: bool = switch(
        Topic.PLAY,
        N_("A drawn match follows"),
        on=N_(
            "If your refill brings the rank that you just played, it goes on the pile too, unless it is wild."
        ),
        off=N_("The cards of a refill stay in your hand."),
    )
    snap: bool = switch(
        Topic.FOUR,
        N_("Snap"),
        on=N_("Whoever can complete four of a kind may snap: play them out of turn, burn the pile and lead."),
        off=N_("Nobody plays out of turn."),
    )
    hand: int | None = option(
        Topic.DEAL,
        N_("Hand size"),
        Choice(None, N_("As many cards in hand as face up."), N_("As face up")),
        *(Choice(n, N_("{n} cards in hand.")) for n in range(3, 8)),
        default=None,
    )
    stock: Literal["all", "half", "none"] = option(
        Topic.DEAL,
        N_("Size of the stock"),
        Choice("all", N_("All the undealt cards are the stock."), N_("Whole stock")),
        Choice("half", N_("Half of the undealt cards are the stock. The rest stay out, unseen."), N_("Half")),
        Choice("none", N_("There is no stock. The undealt cards stay out, unseen."), N_("No stock")),
        default="all",
    )

    @cached_property
    def lookup(self) -> Lookup:
        return _lookup(self.powers, self.burn_on_lower, self.lower_strict)

    @cached_property
    def attack_cards(self) -> Cards:
        return _cards_with(self.powers, "attack")

    @cached_property
    def hand_size(self) -> int:
        return self.hand or self.deal

    def stock_size(self, players: int) -> int:
        """The stock after a deal to this many players."""
        undealt = self._undealt(players)
        return {"all": undealt, "half": undealt // 2, "none": 0}[self.stock]

    def _undealt(self, players: int) -> int:
        return len(pack(self.packs, self.jokers)) - players * (self.hand_size + 2 * self.deal)

    def fits(self, rank: Rank, to_beat: Rank | None) -> bool:
        return to_beat is None or rank not in self.lookup.unfit_ranks[to_beat]

    def fitting(self, cards: Cards, pile: Cards) -> bytes:
        """The rank of each of these cards that fits on the pile."""
        invisible_cards, unfit_ranks, _ = self.lookup
        ranks, visible = cards.translate(RANK_OF), pile.rstrip(invisible_cards)
        return ranks.translate(None, unfit_ranks[RANK_OF[visible[-1]]]) if visible else ranks

    def with_option(self, name: str, value: object) -> "Rules":
        if name not in OPTIONS:
            raise RulesError(f"unknown option {name!r}: the options are {', '.join(OPTIONS)}, powers")
        # Types are compared too, since True == 1.
        if not any(type(value) is type(choice) and value == choice for choice in OPTIONS[name]):
            choices = ", ".join(json.dumps(choice) for choice in OPTIONS[name])
            raise RulesError(f"{name} cannot be {value!r}: choose from {choices}")
        return replace(self, **{name: value})  # type: ignore[arg-type]

    def with_powers(self, rank: Rank, *names: str) -> "Rules":
        for name in names:
            if name not in POWERS:
                raise RulesError(f"unknown power {name!r}: the powers are {', '.join(POWERS)}")
        powers = tuple(power for power in POWERS if power in names)
        for first, second in combinations(powers, 2):
            if clash(first, second):
                raise PowersClash(rank, first, second)
        return replace(self, powers=(*self.powers[:rank], powers, *self.powers[rank + 1 :]))

    def enough_for(self, players: int) -> "Rules":
        """These rules with the jokers if that gives enough cards, otherwise the fewest packs that do."""
        more_packs = [replace(self, packs=packs) for packs in range(self.packs + 1, 4)]
        for rules in (self, replace(self, jokers=True), *more_packs):
            if rules._undealt(players) >= 0:
                return rules
        raise RulesError(f"three packs are too few for {players} players")


OPTION_DESCRIPTIONS: dict[str, Option] = {
    field.name: field.metadata["option"] for field in fields(Rules) if field.metadata
}
OPTIONS: dict[str, tuple[object, ...]] = {
    name: tuple(choice.value for choice in described.choices)
    for name, described in OPTION_DESCRIPTIONS.items()
}


def _cards_with(powers: Powers, power: Power) -> Cards:
    return bytes(card for card in range(4 * len(RANKS)) if power in powers[rank_of(card)])


@lru_cache(maxsize=256)
def _lookup(powers: Powers, burn_on_lower: bool, lower_strict: bool) -> Lookup:
    def fits(rank: Rank, to_beat: Rank) -> bool:
        if "attack" in powers[to_beat]:
            return "attack" in powers[rank]
        if "reset" in powers[to_beat]:
            return True
        wild = "wild" in powers[rank]
        if "lower" in powers[to_beat]:
            low_enough = rank < to_beat if lower_strict else rank <= to_beat
            return low_enough or (wild and (burn_on_lower or "burn" not in powers[rank]))
        return rank >= to_beat or wild

    return Lookup(
        _cards_with(powers, "invisible"),
        tuple(bytes(rank for rank in RANKS if not fits(rank, to_beat)) for to_beat in RANKS),
        bytes(rank for rank in RANKS if "wild" in powers[rank]),
    )
