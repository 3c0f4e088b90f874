"""The tables that the weights are fitted on: rules, and who sits there."""

from contextlib import suppress
from random import Random
from typing import Literal, TypeAlias

from core.cards import RANKS
from core.presets import PRESETS
from core.rules import OPTIONS, POWERS, PowersClash, Rules

# Both `normal` and `informed` learn. `informed` sees the next hand once the stock is gone, as `hard` does
# in its sampled deals, and so is also the strong opponent.
Player: TypeAlias = Literal["easy", "normal", "informed"]

_PRESETS = {"sevens": 15, "fives": 19, "classic": 2, "pub": 2, "chance": 2}
_SIZES = {2: 20, 3: 3, 4: 14, 5: 2, 6: 1}
_HOUSE_RULES = 0.15
_ALL_EASY = 0.7


def random_table(random: Random) -> tuple[Rules, list[Player]]:
    """Mostly the two main presets, at small tables."""
    rules = PRESETS[random.choices(list(_PRESETS), list(_PRESETS.values()))[0]]
    if random.random() < _HOUSE_RULES:
        rules = _with_house_rules(rules, random)
    size = random.choices(list(_SIZES), list(_SIZES.values()))[0]
    others: list[Player] = ["easy", "easy", "normal", "normal", "normal", "informed"]
    if size == 2:
        others += ["informed", "informed"]
    if random.random() < _ALL_EASY:
        others = ["easy"]
    players: list[Player] = ["normal", *random.choices(others, k=size - 1)]
    random.shuffle(players)
    return rules, players


def _with_house_rules(rules: Rules, random: Random) -> Rules:
    for name in random.sample(list(OPTIONS), 4):
        rules = rules.with_option(name, random.choice(OPTIONS[name]))
    for rank in random.sample(RANKS, random.randrange(3)):
        with suppress(PowersClash):
            rules = rules.with_powers(rank, *random.choice([(), ("wild",)]), random.choice(POWERS))
    return rules
