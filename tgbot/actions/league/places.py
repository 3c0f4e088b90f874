"""Who finished ahead of whom, and what that does to ratings."""

from collections.abc import Sequence
from math import lcm
from statistics import fmean

from openskill.models import PlackettLuce

from core.view import View
from tgbot.model.league.standings import Rating


def shared_places(game: View) -> list[int]:
    """By seat. Those left with equally many cards tie, and all who left the game tie for last."""

    def order(seat: int) -> tuple[int, int]:
        if seat in game.resigned:
            return 2, 0
        return (
            (0, game.places.index(seat)) if seat == game.places[0] or seat in game.out else (1, sizes[seat])
        )

    sizes = [seat.size for seat in game.seats]
    orders = [order(seat) for seat in range(len(sizes))]
    return [1 + sum(other < mine for other in orders) for mine in orders]


def losers(game: View, people: Sequence[int]) -> list[int]:
    """The last of the people. With only one person, the last of all seats."""
    places, among = shared_places(game), people if len(people) > 1 else game.places
    place = max(places[seat] for seat in among)
    last = [seat for seat in game.places if seat in among and places[seat] == place]
    return [seat for seat in last if seat in people] or last


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Everyone's rating after one game, by OpenSkill's Plackett-Luce model.

    Its own way with ties can pay a worse place more. So those who tie take each of their places in turn.
    """
    model, outcomes = PlackettLuce(), []
    ties = [[seat for seat, other in enumerate(places) if other == place] for place in sorted(set(places))]
    for turn in range(lcm(*map(len, ties))):
        order = [tied[(turn + step) % len(tied)] for tied in ties for step in range(len(tied))]
        rated = model.rate([[model.rating(ratings[seat].mu, ratings[seat].sigma)] for seat in order])
        outcomes.append({seat: new for seat, (new,) in zip(order, rated, strict=True)})
    return [
        Rating(fmean(each[seat].mu for each in outcomes), fmean(each[seat].sigma for each in outcomes))
        for seat in range(len(ratings))
    ]
