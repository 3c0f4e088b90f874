"""Rules are data: a few options, and a set of powers for each rank."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias, get_args

from core.cards import RANK_LETTERS, RANKS, Cards, Rank, pack, ranks_of

Power: TypeAlias = Literal["wild", "reset", "invisible", "lower", "burn", "reverse", "skip", "again"]
Powers: TypeAlias = tuple[tuple[Power, ...], ...]
POWERS: tuple[Power, ...] = get_args(Power)

MIN_SEATS = 2
MAX_SEATS = 8
STALEMATE_WARNING = 80
STALEMATE = 100

OPTIONS: dict[str, tuple[object, ...]] = {
    "deal": (3, 4, 5),
    "jokers": (False, True),
    "packs": (1, 2, 3),
    "opener": ("first_seat", "3", "4"),
    "four": ("together", "run", "through_invisible"),
    "burn_on_lower": (False, True),
    "draw": ("never", "when_stuck", "any_time"),
    "after_pickup": ("next", "same", "previous"),
    "free_pickup": (False, True),
    "pickup_takes_face_up": (False, True),
    "stacking": (False, True),
    "ending": ("first_out", "last_in"),
}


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
    preset: str
    powers: Powers
    deal: int = 3
    jokers: bool = False
    packs: int = 1
    opener: Literal["first_seat", "3", "4"] = "first_seat"
    four: Literal["together", "run", "through_invisible"] = "run"
    burn_on_lower: bool = True
    draw: Literal["never", "when_stuck", "any_time"] = "never"
    after_pickup: Literal["next", "same", "previous"] = "next"
    free_pickup: bool = False
    pickup_takes_face_up: bool = False
    stacking: bool = False
    ending: Literal["first_out", "last_in"] = "last_in"

    @cached_property
    def lookup(self) -> Lookup:
        return _lookup(self.powers, self.burn_on_lower)

    def fits(self, rank: Rank, to_beat: Rank | None) -> bool:
        return to_beat is None or rank not in self.lookup.unfit_ranks[to_beat]

    def fitting(self, cards: Cards, pile: Cards) -> bytes:
        """The rank of each of these cards that fits on the pile."""
        invisible_cards, unfit_ranks, _ = self.lookup
        ranks, visible = ranks_of(cards), pile.rstrip(invisible_cards)
        return ranks.translate(None, unfit_ranks[visible[-1] // 4]) if visible else ranks

    def with_option(self, name: str, value: object) -> "Rules":
        if name not in OPTIONS:
            raise RulesError(f"unknown option {name!r}: the options are {', '.join(OPTIONS)}, powers")
        # Types are compared too, since True == 1.
        if not any(type(value) is type(choice) and value == choice for choice in OPTIONS[name]):
            choices = ", ".join(repr(choice).lower() for choice in OPTIONS[name])
            raise RulesError(f"{name} cannot be {value!r}: choose from {choices}")
        return replace(self, **{name: value})  # type: ignore[arg-type]

    def with_powers(self, rank: Rank, *names: str) -> "Rules":
        for name in names:
            if name not in POWERS:
                raise RulesError(f"unknown power {name!r}: the powers are {', '.join(POWERS)}")
        powers = tuple(power for power in POWERS if power in names)
        for first, second in combinations(powers, 2):
            if _clash(first, second):
                raise PowersClash(rank, first, second)
        return replace(self, powers=(*self.powers[:rank], powers, *self.powers[rank + 1 :]))

    def enough_for(self, players: int) -> "Rules":
        """These rules with the jokers if that gives enough cards, otherwise the fewest packs that do."""
        more_packs = [replace(self, packs=packs) for packs in range(self.packs + 1, 4)]
        for rules in (self, replace(self, jokers=True), *more_packs):
            if len(pack(rules.packs, rules.jokers)) >= players * 3 * self.deal:
                return rules
        raise RulesError(f"three packs are too few for {players} players")


def _clash(first: Power, second: Power) -> bool:
    pair = {first, second}
    return (
        pair <= {"reset", "invisible", "lower"}
        or pair == {"again", "skip"}
        or ("burn" in pair and "wild" not in pair)
    )


@lru_cache(maxsize=256)
def _lookup(powers: Powers, burn_on_lower: bool) -> Lookup:
    def fits(rank: Rank, to_beat: Rank) -> bool:
        if "reset" in powers[to_beat]:
            return True
        wild = "wild" in powers[rank]
        if "lower" in powers[to_beat]:
            return rank <= to_beat or (wild and (burn_on_lower or "burn" not in powers[rank]))
        return rank >= to_beat or wild

    return Lookup(
        bytes(card for card in range(4 * len(RANKS)) if "invisible" in powers[card // 4]),
        tuple(bytes(rank for rank in RANKS if not fits(rank, to_beat)) for to_beat in RANKS),
        bytes(rank for rank in RANKS if "wild" in powers[rank]),
    )
