from random import Random

from tests.club import at
from tgbot.actions.lobby.dealing import west_to_east
from tgbot.model.player import Profile
from tgbot.model.seat import TableSeat


def test_slow_games_seat_people_from_west_to_east_starting_anywhere():
    zones = ["America/New_York", "Europe/London", "Europe/Athens", "Europe/Helsinki", "Asia/Tokyo", None]
    orders = set()
    for seed in range(300):
        seats = [TableSeat(user, Profile(zone=zone)) for user, zone in enumerate(zones)]
        west_to_east(seats, at("2027-01-11 12:00"), Random(seed))
        orders.add(tuple(seat.user for seat in seats))

    placed = [[user for user in order if zones[user]] for order in orders]
    from_new_york = {(*each[each.index(0) :], *each[: each.index(0)]) for each in placed}
    assert from_new_york == {(0, 1, 2, 3, 4), (0, 1, 3, 2, 4)}
    assert {order[0] for order in orders} == set(range(6))


async def test_the_deal_seats_a_slow_game_by_zone(club):
    people = await club.people(5)
    for person, hours in zip(people, (9, -8, 2, -5, 0), strict=True):
        await club.set_profile(person, zone=f"Etc/GMT{-hours:+}")

    table = await club.table(await club.deal(await club.group(people), people))

    names = [seat.profile.first for seat in table.seats]
    assert "Bob Dan Eve Cleo Ann" in " ".join(names * 2)
