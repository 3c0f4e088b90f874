"""Ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from tgbot.model.league.standings import Rating


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Everyone's rating after one game. Equal places are a tie."""
    model = PlackettLuce()
    teams = [[model.rating(rating.mu, rating.sigma)] for rating in ratings]
    return [Rating(rated.mu, rated.sigma) for (rated,) in model.rate(teams, [float(p) for p in places])]
