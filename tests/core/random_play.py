"""Seeded random games, for the tests that must hold in every game."""

from contextlib import suppress

from core.cards import RANKS, in_order
from core.engine import apply
from core.legal import legal_moves
from core.moves import Pickup, Ready, Resign, Swap
from core.position import Seat
from core.presets import PRESETS
from core.rules import OPTIONS, POWERS, PowersClash
from core.snaps import all_snaps


def house_rules(random):
    rules = random.choice(list(PRESETS.values()))
    for name, choices in OPTIONS.items():
        rules = rules.with_option(name, random.choice(choices))
    for rank in random.sample(RANKS, random.randrange(len(RANKS))):
        with suppress(PowersClash):
            rules = rules.with_powers(rank, *random.sample(POWERS, random.randrange(4)))
    return rules


def rules_named(name, random):
    return house_rules(random) if name == "house" else PRESETS[name]


def random_move(position, random):
    if random.random() < 0.003:
        return random.choice(position.still_in), Resign()
    if (offered := all_snaps(position)) and random.random() < 0.7:
        return random.choice(offered)
    who = random.choice(position.to_act)
    if position.phase == "swap":
        hand, up, _ = position.seats[who]
        return who, random.choice([Ready(), Swap(random.choice(hand), random.choice(up))])
    moves = legal_moves(position)
    # Players who pick up at every chance would hardly ever reach their face-down cards.
    return who, random.choices(moves, [1 if isinstance(move, Pickup) else 20 for move in moves])[0]


def random_game(position, random):
    """Yield the position, seat, move, next position and events of every move."""
    while position.phase != "over":
        who, move = random_move(position, random)
        following, events = apply(position, who, move)
        yield position, who, move, following, events
        position = following


def redealt(position, random, viewer=None, keep=b""):
    """The same position to the viewer's eyes, with every card that they cannot see shuffled.

    Cards equal to one in `keep` stay where they are.
    """
    zones = [bytearray(zone) for seat in position.seats for zone in seat] + [bytearray(position.stock)]
    hidden = [zones[-1]]
    for index in range(len(position.seats)):
        hand, up, down = zones[index * 3 : index * 3 + 3]
        hidden += (
            [down] if index == viewer else [hand, up, down] if position.phase == "swap" else [hand, down]
        )
    places = [(zone, index) for zone in hidden for index, card in enumerate(zone) if card not in keep]
    cards = [zone[index] for zone, index in places]
    random.shuffle(cards)
    for (zone, index), card in zip(places, cards, strict=True):
        zone[index] = card
    seats = tuple(
        Seat(in_order(zones[first]), in_order(zones[first + 1]), bytes(zones[first + 2]))
        for first in range(0, len(zones) - 1, 3)
    )
    return position._replace(seats=seats, stock=bytes(zones[-1]))
