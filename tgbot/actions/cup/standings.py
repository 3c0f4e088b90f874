"""What a place is worth, who is ahead, and who should meet next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from random import Random

from tgbot.model.cup import FOR_A_WIN, Cup

_TABLE = 4  # people, as near as their number allows
# Meeting again weighs as much as a gap of 15 points, which is more than a win.
_MEETING_AGAIN = 15**2


def points_for(places: Sequence[int]) -> list[int]:
    """By seat: a share of a win for each opponent who finished behind."""
    return [FOR_A_WIN * sum(other > place for other in places) // (len(places) - 1) for place in places]


def scores(cup: Cup) -> list[list[int | None]]:
    """By entrant and round. None where they have no result."""
    table: list[list[int | None]] = [[None] * len(cup.rounds) for _ in cup.entrants]
    for number, each in enumerate(cup.rounds):
        for match in each.matches:
            for entrant, points in zip(match.entrants, match.points or (), strict=False):
                table[entrant][number] = points
    return table


def totals(cup: Cup) -> list[int]:
    return [sum(filter(None, row)) for row in scores(cup)]


def ranking(cup: Cup) -> list[int]:
    """The entrants, best first: by points, opponents' average points, the latest rounds, and sign-up."""
    by_round, points = scores(cup), totals(cup)
    faced: list[list[int]] = [[] for _ in cup.entrants]
    for one, other in _meetings(cup):
        faced[one].append(points[other])
        faced[other].append(points[one])

    def merit(entrant: int) -> tuple[int, Fraction, list[int], int]:
        strength = Fraction(sum(faced[entrant]), len(faced[entrant]) or 1)
        return points[entrant], strength, [each or 0 for each in reversed(by_round[entrant])], -entrant

    return sorted(range(len(cup.entrants)), key=merit, reverse=True)


def table_sizes(players: int) -> list[int]:
    """Three to five, unless only two are left."""
    tables = max((players + _TABLE // 2) // _TABLE, 1)
    return [len(range(first, players, tables)) for first in range(tables)]


def draw(cup: Cup, players: Sequence[int], random: Random) -> list[list[int]]:
    """Seat these entrants by score, equals by lot. Then swap two for as long as it betters the round."""
    points, met = totals(cup), Counter(_meetings(cup))
    order = iter(sorted(random.sample(players, len(players)), key=lambda each: -points[each]))
    tables = [[next(order) for _ in range(size)] for size in table_sizes(len(players))]
    everyone = range(len(points))
    misfit = [[(points[one] - points[other]) ** 2 for other in everyone] for one in everyone]
    for (one, other), times in met.items():
        misfit[one][other] = misfit[other][one] = misfit[one][other] + _MEETING_AGAIN * times

    def gain(table: list[int], leaving: int, coming: int) -> int:
        return sum(misfit[leaving][each] - misfit[coming][each] for each in table if each != leaving)

    is_improving = bool(met)
    while is_improving:
        is_improving = False
        for upper, lower in combinations(tables, 2):
            for i, j in product(range(len(upper)), range(len(lower))):
                if gain(upper, upper[i], lower[j]) + gain(lower, lower[j], upper[i]) > 0:
                    upper[i], lower[j], is_improving = lower[j], upper[i], True
    return tables


def _meetings(cup: Cup) -> Iterator[tuple[int, int]]:
    for match in cup.matches:
        yield from combinations(sorted(match.entrants), 2)
