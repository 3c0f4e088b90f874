"""Games to draw, and a way to look at the result."""

from io import BytesIO
from random import Random

from PIL import Image

from core.computer.lowest import lowest
from core.engine import apply
from core.position import deal
from core.view import view

NAMES = ["Mia", "Νίκος", "Ken", "Ελένη", "Sofía", "Tom", "Κωνσταντίνος Π.", "Olga"]


def play(rules, players, seed):
    """Every position of a whole game, and each move's events."""
    random = Random(seed)
    positions, events = [deal(rules, players, random)], []
    while (position := positions[-1]).phase != "over":
        seat = position.to_act[0]
        position, happened = apply(position, seat, lowest(view(position, seat), random))
        positions.append(position)
        events.append(happened)
    return positions, events


def sizes_of(positions):
    return [[seat.size for seat in position.seats] for position in positions]


def opened(png):
    """The picture, checked to be light and of a shape that a phone shows well."""
    image = Image.open(BytesIO(png), formats=["PNG"])
    assert len(png) < 100_000
    assert 0.5 < image.height / image.width < 1.7
    return image.convert("RGB")
