from itertools import combinations
from random import Random

from openskill.models import PlackettLuce
from pytest import approx

from tgbot.actions.league.places import rate
from tgbot.model.league.standings import Rating


def test_between_equals_a_better_place_never_earns_less():
    random = Random(1)
    for _ in range(400):
        kinds = [Rating(random.uniform(10, 40), random.uniform(1, 8)) for _ in range(random.randint(1, 3))]
        ratings = random.choices(kinds, k=random.randint(2, 8))
        cards = [random.randrange(len(ratings)) for _ in ratings]
        places = [1 + sum(other < mine for other in cards) for mine in cards]

        rated = sorted(zip(places, ratings, rate(ratings, places), strict=True), key=lambda each: each[0])

        for (place, before, after), (worse, equal, other) in combinations(rated, 2):
            assert before != equal or place == worse or after.mu > other.mu, (places, ratings)


def test_newcomers_who_tie_get_the_same():
    gains = [each.shown - 1000 for each in rate([Rating()] * 6, [1, 2, 2, 4, 5, 5])]

    assert gains[0] > gains[1] == gains[2] > gains[3] > gains[4] == gains[5]
    assert abs(sum(gains)) <= 3


def test_a_game_with_no_tie_is_rated_as_stored_ratings_were():
    model, ratings = PlackettLuce(), [Rating(31, 4), Rating(), Rating(18, 6)]
    expected = model.rate([[model.rating(each.mu, each.sigma)] for each in ratings], [3.0, 1.0, 2.0])

    for new, (old,) in zip(rate(ratings, [3, 1, 2]), expected, strict=True):
        assert (new.mu, new.sigma) == approx((old.mu, old.sigma))
