"""What each trait of a play is worth, by the circumstances. The numbers are in `fitted.py`."""

from typing import NamedTuple, TypeAlias

from core.computer import fitted


class Weights(NamedTuple):
    height: float  # how high a plain rank is, from 0 to 2
    cheapest: float  # the cheapest plain rank that fits
    dearest: float  # no higher plain rank stays behind
    extra: float  # each plain card after the first
    extra_height: float  # the same, times its height
    splits: float  # keeps some of the plain rank back
    reset: float  # spends a wild rank that resets
    lower: float  # spends a wild rank that asks for lower
    burn: float  # spends a wild rank that burns
    other_wild: float  # spends any other wild rank
    extra_wild: float  # each wild card after the first
    last_wild: float  # leaves no wild card
    four: float  # burns with four of a kind
    empties: float  # empties the hand, or the face-up row
    one_rank_left: float  # leaves cards of one rank
    blocks: float  # the chance that the rival cannot answer
    draws_wild: float  # the chance that the rival answers with a wild card
    stuck: float  # the chance of having no answer to the rival's
    rival_clears: float  # the chance that the rival empties their hand, or their face-up row
    rival_wins: float  # the chance that the rival goes out
    height_squared: float = 0  # lets the worth of height bend
    passes_over: float = 0  # the cheaper plain ranks that fit
    splits_height: float = 0  # `splits` times the height
    in_pile: float = 0  # a plain rank that the pile has already
    rival_has: float = 0  # a plain rank that the rival is known to hold in hand
    wild: float = 0  # spends a wild rank of any kind
    attack: float = 0  # spends a wild rank that attacks
    only_wild: float = 0  # leaves nothing but wild cards to play from
    wild_finish: float = 0  # the same, where they are the last cards and may not go out
    low_left: float = 0  # how low the lowest plain rank left is
    top_left: float = 0  # how high the highest is
    no_high_left: float = 0  # how low the highest is, with no wild card beside it
    burns_plain: float = 0  # the plain ranks in the pile that it burns
    burns_low: float = 0  # how low they are
    leads_low: float = 0  # `low_left` after a burn, when that rank can lead
    again: float = 0  # the turn comes straight back
    dodges: float = 0  # someone other than the rival answers
    surely_blocks: float = 0  # `blocks`, squared
    draws_burn: float = 0  # the chance that the rival answers with a burn
    rival_sheds_low: float = 0  # how low the rival's answer is likely to be
    gives_plain: float = 0  # `blocks` times the plain ranks in the pile
    gives_low: float = 0  # `blocks` times how low they are
    gives_wild: float = 0  # `blocks` times the wild cards in the pile
    takes_plain: float = 0  # `stuck` times the plain ranks in the pile that the player lacks
    takes_low: float = 0  # `stuck` times how low they are
    takes_wild: float = 0  # `stuck` times the wild cards in the pile
    next_low: float = 0  # how low the player's next play is likely to be
    blocks_next: float = 0  # that next play can be one that the rival's known cards do not beat
    wins: float = 1000  # goes out; this one is not fitted


Circumstances: TypeAlias = dict[str, float]  # each on a scale of about 1
Table: TypeAlias = dict[str, dict[str, float]]  # a trait's weight is its row times the circumstances


def circumstances(
    stock: int,
    pile: int,
    ranks: int,
    rival_hand: int,
    rival_face_up: bool,
    crowd: bool,
    picker_leads: bool,
    wilds: int = 1,
    table: int = 6,
    rival_table: int = 6,
) -> Circumstances:
    """The numbers count cards, but `ranks` the different ranks in the hand. `wilds` are among the cards
    that the player plays from, a `table` is the cards face up and face down, and a `crowd` is over two."""
    return {
        "always": 1,
        "stock": stock > 0,
        "early": min(stock, 16) / 16,
        "pile": min(pile, 12) / 6 - 0.5,
        "no_pile": not pile,
        "ranks": (min(ranks, 8) - 3) / 4,
        "wilds": min(wilds, 3) / 2 - 0.5,
        "late": max(0, 6 - table) / 3,
        "rival_hand": (min(rival_hand, 12) - 3) / 6,
        "rival_up": rival_face_up,
        "rival_late": max(0, 6 - rival_table) / 3,
        "crowd": crowd,
        "leads": picker_leads,
    }


def swap_circumstances(stock: int, players: int, picker_leads: bool) -> Circumstances:
    return {"always": 1, "long": min(stock, 32) / 16 - 1, "crowd": players > 2, "leads": picker_leads}


class Model:
    """A table turned on its side, to skip the circumstances that do not hold."""

    def __init__(self, table: Table) -> None:
        self._zero = dict.fromkeys(table, 0.0)
        self._columns: dict[str, list[tuple[str, float]]] = {}
        for trait, row in table.items():
            for name, weight in row.items():
                self._columns.setdefault(name, []).append((trait, weight))

    def weights(self, now: Circumstances) -> dict[str, float]:
        weights = self._zero.copy()
        for name, column in self._columns.items():
            if value := now[name]:
                for trait, weight in column:
                    weights[trait] += weight * value
        return weights


PLAY_MODEL = Model({**fitted.PLAY, "wins": {"always": Weights._field_defaults["wins"]}})
SWAP_MODEL = Model(fitted.SWAP)


def score(weights: dict[str, float], traits: dict[str, float]) -> float:
    total = 0.0
    for trait, amount in traits.items():
        total += weights[trait] * amount
    return total


def weights_for(
    *,
    stock: int,
    pile: int,
    ranks: int,
    rival_hand: int,
    rival_face_up: bool,
    crowd: bool,
    picker_leads: bool,
) -> Weights:
    """The weights of a player with one wild card, before anyone has played from the table."""
    now = circumstances(stock, pile, ranks, rival_hand, rival_face_up, crowd, picker_leads)
    return Weights(**PLAY_MODEL.weights(now))
