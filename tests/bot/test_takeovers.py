"""Latecomers, and seats that change hands."""

from tests.club import DAY, HOUR, button_for
from tgbot.model.league.career import Career
from tgbot.model.league.result import Result

NEXT_GAME = "🔔 Tell me of the next game"


def offer_in(group):
    return group.find(button=NEXT_GAME)


async def stored(club, kind, key):
    return await club.worker.service.read(lambda work: work.get(kind, key))


async def all_values(club):
    keys = [key for key in await club.redis.keys() if await club.redis.type(key) == b"string"]
    return b"".join(await club.redis.mget(keys))


async def with_a_computer(club, players=1):
    """The last two people are not in the game."""
    people = await club.people(players + 2, asking="ask")
    group = await club.group(people)
    lobby = await club.lobby(group, people[:players])
    table_id = button_for(lobby, "deal").data.split(":")[1]
    await club.tap_data(people[0], lobby, f"bot:{table_id}:easy")
    await club.tap(people[0], lobby, button_for(lobby, "deal"))
    return group, people, table_id


async def with_an_absentee(club, absent=1, wait=DAY):
    """Ann hosts, Dan and Eve watch, and the game then stands still with one seat on autopilot."""
    people = await club.people(5, asking="ask")
    group = await club.group(people)
    table_id = await club.deal(group, people[:3], "7d")
    gone = people[absent]
    order = [gone, *(person for person in people[:3] if person is not gone)]
    await club.rig(table_id, order, "4h 5h 6h 9h", "Kd Ks Qd", "Kh Ah Ad", pile="3s")
    await club.wait(7 * DAY + 1)
    for person in order[1:]:
        await club.play(table_id, [person], 1)
    await club.wait(7 * DAY + 1)
    assert (await club.table(table_id)).seats[0].on_autopilot
    await club.wait(wait)
    return group, people, table_id


async def resign(club, person, table_id):
    await club.tap_data(person, person.chat.bot_messages[-1], f"resign:{table_id}:{person.id}")


async def ask(club, group, person):
    await club.say(person, "/join", group)
    return await club.tap(person, offer_in(group), button_for(offer_in(group), "take"))


async def test_a_latecomer_takes_a_computers_seat_and_earlier_lines_keep_its_name(club):
    group, (ann, bob, _), table_id = await with_a_computer(club)
    await club.play(table_id, [ann], 4)

    group.promote_bot(can_pin_messages=True)
    await club.say(bob, "/games", group)
    await club.press(bob, "Join", group)
    answer = await club.press(bob, "Take over from 🤖 Easy", group)
    assert "The seat is yours" in answer.text
    assert "🪑 Bob takes over from 🤖 Easy" in bob.chat.transcript()
    assert "You played" not in bob.chat.transcript()
    assert "no seat is free" in offer_in(group).text

    await club.play(table_id, [ann, bob], 4)
    await resign(club, ann, table_id)
    told = group.transcript()
    assert told.index("🤖 Easy played") < told.index("Bob takes over from 🤖 Easy") < told.index("Bob p")
    assert "Bob (for 🤖 Easy)" in group.find(button="Rematch").text
    assert offer_in(group) is None
    await club.press(bob, "Recap")
    assert "taken over by Bob" in bob.chat.messages[-1].text


async def test_taking_a_computers_seat_makes_no_game_count(club):
    group, (ann, bob, _), table_id = await with_a_computer(club)
    await ask(club, group, bob)
    await club.play(table_id, [ann, bob], 2)
    await resign(club, bob, table_id)

    assert "A game needs two people to count" in group.find(button="Rematch").text
    assert not (await stored(club, Result, table_id)).counts
    assert (await stored(club, Career, bob.id)).results == 1


async def test_of_two_who_race_for_a_seat_one_gets_it(club):
    group, (_, bob, cleo), table_id = await with_a_computer(club)
    await club.say(bob, "/join", group)
    offer = offer_in(group)

    taps = [person.tap(offer, button_for(offer, "take")) for person in (bob, cleo, bob)]
    await club.settle()

    assert sum("The seat is yours" in tap.answer.text for tap in taps) == 1
    assert sum("taken already" in tap.answer.text for tap in taps) == 2
    table = await club.table(table_id)
    assert len(table.takeovers) == 1 and len({bob.id, cleo.id} & {*table.users}) == 1


async def test_with_no_seat_a_latecomer_is_offered_the_next_game(club):
    ann, bob, cleo = people = await club.people(3)
    group = await club.group(people)
    await club.deal(group, [ann, bob])

    await club.say(cleo, "/join", group)
    assert not button_for(offer_in(group), "take")
    await club.press(cleo, NEXT_GAME, group)
    await club.wait(HOUR + 1)
    assert offer_in(group) is None

    await club.say(ann, "/new 60s", group)
    assert cleo.chat.find(button="Join")


async def test_those_who_may_not_sit_down_are_told_why(club):
    group, (ann, bob, cleo, dan), table_id = await with_a_computer(club, players=2)
    await club.say(cleo, "/join", group)
    offer, data = offer_in(group), button_for(offer_in(group), "take").data
    await resign(club, bob, table_id)
    stranger = club.telegram.person("Zed")
    stranger.join(group)
    group.ban(dan)

    for person, why in (
        (ann, "already seated"),
        (bob, "held cards"),
        (dan, "no longer"),
    ):
        assert why in (await club.tap_data(person, offer, data)).text
    assert (await club.tap_data(stranger, offer, data)).url.endswith("start=seat")
    assert "no longer works" in (await club.tap_data(cleo, offer, f"take:{table_id}:-1:0")).text
    assert not (await club.table(table_id)).takeovers


async def test_a_seat_opens_after_a_day_on_autopilot(club):
    group, people, _ = await with_an_absentee(club, wait=DAY - HOUR / 2)
    await club.say(people[3], "/join", group)
    assert not button_for(offer_in(group), "take")

    await club.wait(HOUR / 2)
    assert offer_in(group).find_button("Take over from Bob")


async def test_the_host_agrees_and_the_old_holder_is_told_and_keeps_the_result(club):
    group, (ann, bob, cleo, dan, eve), table_id = await with_an_absentee(club)
    old = bob.chat.find(button="I am back")
    data = old.button("I am back").data

    await club.say(dan, "/join", group)
    take = button_for(offer_in(group), "take").data
    await ask(club, group, dan)
    assert "Somebody else has asked" in (await club.tap_data(eve, offer_in(group), take)).text
    for person in (dan, cleo):
        assert "Only the host" in (await club.press(person, "Let Dan play", group)).text
    await club.press(ann, "Let Dan play")

    assert not ann.chat.find(button="Let Dan play") and not group.find(button="Let Dan play")
    assert "so Dan took your seat" in bob.chat.messages[-1].text
    assert not bob.chat.find(button="I am back")
    assert "not playing" in (await club.tap_data(bob, bob.chat.messages[-1], data)).text

    await club.play(table_id, [ann, cleo, dan])
    result = group.find(button="Rematch").text
    assert any("Dan (for Bob)" in line and "no points" in line for line in result.splitlines())
    assert (await stored(club, Result, table_id)).users == [bob.id, ann.id, cleo.id]


async def test_when_the_host_is_the_absent_one_another_player_answers(club):
    group, (ann, _, cleo, dan, eve), table_id = await with_an_absentee(club, absent=0)
    await ask(club, group, dan)

    for person in (dan, eve):
        assert "another player or a group admin" in (await club.press(person, "Let Dan play", group)).text
    await club.press(cleo, "Let Dan play", group)

    table = await club.table(table_id)
    assert table.former_users == [ann.id] and table.host in table.users


async def test_a_no_stands_for_the_asker_only(club):
    group, (ann, _, _, dan, eve), _ = await with_an_absentee(club)
    await ask(club, group, dan)
    await club.press(ann, "No")

    assert "the answer was no" in offer_in(group).text
    assert "the answer was no" in (await ask(club, group, dan)).text
    assert "I have asked" in (await ask(club, group, eve)).text


async def test_a_holder_who_comes_back_keeps_the_seat(club):
    group, (ann, bob, _, dan, _), table_id = await with_an_absentee(club)
    await ask(club, group, dan)
    data = ann.chat.find(button="Let Dan play").button("Let Dan play").data

    await club.press(bob, "I am back")

    assert not ann.chat.find(button="Let Dan play") and not group.find(button="Let Dan play")
    assert "no longer open" in (await club.tap_data(ann, ann.chat.messages[-1], data)).text
    assert bob.id in (await club.table(table_id)).users


async def test_an_unanswered_request_lapses(club):
    group, (ann, _, _, dan, _), _ = await with_an_absentee(club)
    await ask(club, group, dan)
    await club.wait(2 * DAY)

    assert not ann.chat.find(button="Let Dan play") and offer_in(group) is None


async def test_the_host_and_the_old_holder_are_not_woken(club):
    group, (ann, bob, _, dan, _), _ = await with_an_absentee(club)
    for person in (ann, bob):
        await club.set_profile(person, zone="Pacific/Auckland")  # where it is one in the morning
    before = [len(person.chat.all_messages) for person in (ann, bob)]

    await ask(club, group, dan)
    assert len(ann.chat.all_messages) == before[0]
    await club.press(ann, "Let Dan play", group)
    assert len(bob.chat.all_messages) == before[1]

    await club.wait(8 * HOUR)
    assert bob.chat.find("so Dan took your seat") and not ann.chat.find(button="Let Dan play")


async def test_forgetting_finds_an_old_holder_a_substitute_and_an_asker(club):
    group, (ann, bob, cleo, dan, eve), table_id = await with_an_absentee(club)

    async def forget(person):
        await club.say(person, "/forget")
        await club.press(person, "Delete my data")
        values = await all_values(club)
        assert person.name.encode() not in values

    await ask(club, group, eve)
    await forget(eve)
    await ask(club, group, dan)
    await club.press(ann, "Let Dan play")
    await forget(bob)
    await club.play(table_id, [ann, cleo, dan])
    await forget(dan)

    seat = (await stored(club, Result, table_id)).seats[0]
    assert (seat.user, seat.substitutes) == (None, (None,))


async def test_a_substitutes_pickup_is_not_put_down_to_the_old_holder(club):
    group, (ann, _, cleo, dan, _), table_id = await with_an_absentee(club)
    await ask(club, group, dan)
    await club.press(ann, "Let Dan play")
    before = (await club.table(table_id)).seats[0].biggest_pickup
    await club.rig(table_id, [dan, ann, cleo], "4h", "5d 8s", "6d 9s", pile="3s 4s 5s 6s 8h 9h Ks")

    await club.move(dan, table_id, "pickup")

    assert (await club.table(table_id)).seats[0].biggest_pickup == before < 7


async def test_a_latecomer_finds_the_seat_from_the_log_and_from_new_game(club):
    group, (_ann, bob, cleo), table_id = await with_a_computer(club)

    await club.press(bob, "Take a seat", group)
    assert offer_in(group).find_button("Take over from")
    await club.tap(cleo, group.bot_messages[0], "New game")
    assert await club.worker.deadlines.open_tables() == 1
    await club.tap(cleo, offer_in(group), "New game")
    assert "1. Cleo" in group.find(button="Deal").text
    await club.wait(2 * HOUR)

    await ask(club, group, cleo)

    assert cleo.id in (await club.table(table_id)).users
    assert not group.find(button="Take a seat")


async def test_someone_who_has_left_the_group_since_asking_gets_no_seat(club):
    group, (ann, _bob, _cleo, dan, _eve), table_id = await with_an_absentee(club)
    await ask(club, group, dan)
    dan.leave(group)
    await club.settle()

    answer = await club.press(ann, "Let Dan play", group)

    assert "can no longer take a seat" in answer.text
    assert dan.id not in (await club.table(table_id)).users


async def test_invitations_still_ring_for_someone_who_has_lost_a_seat(club):
    group, (ann, bob, _cleo, dan, eve), _ = await with_an_absentee(club)
    await ask(club, group, dan)
    await club.press(ann, "Let Dan play", group)
    await club.say(bob, "/games")
    await club.wait(HOUR)

    await club.say(eve, "/new", group)

    assert not bob.chat.find(button="Not now").silent


async def test_a_new_game_does_not_ring_someone_who_has_stopped_playing(club):
    group, (_ann, bob, cleo, _dan, eve), _ = await with_an_absentee(club, wait=HOUR)

    await club.say(eve, "/new", group)

    assert [person.chat.find(button="Not now").silent for person in (bob, cleo)] == [True, False]
