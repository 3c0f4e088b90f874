"""Who finished ahead of whom."""

from collections.abc import Sequence

from core.view import View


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
