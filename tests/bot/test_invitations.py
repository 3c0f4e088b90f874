"""Invitations, and lobbies that get themselves dealt."""

import pytest

from tests.club import DAY, HOUR, MINUTE, table_of
from tgbot.model.invitations import Subscribers
from tgbot.model.player import Away


async def finished_game(club, players=3, arguments="", **profile):
    group, people, table_id = await club.game(players, arguments, **profile)
    await club.rig(table_id, people, *["4h", "5c", "6c 7c"][-players:])
    await club.play(table_id, people)
    await club.wait(30)
    return group, people


async def subscriber(club, kind="supergroup", **profile):
    """Ann, Bob who has asked to be told of new games, and their group with no lobby."""
    ann, bob = people = await club.people(2, **profile)
    group = await club.group(people, kind=kind)
    lobby = await club.lobby(group, [ann])
    for label in ("Options", "Notify me", "Notify me"):
        await club.tap(bob, lobby, label)
    await club.tap(ann, lobby, "Leave")
    return ann, bob, group


def invitations(person):
    return [message for message in person.chat.all_messages if message.history[0].find_button("Not now")]


def is_dealt(person):
    return bool(person.chat.find(button="Ready"))


@pytest.mark.parametrize("in_private", [False, True])
async def test_a_rematch_invites_the_others_and_deals_once_all_have_joined(club, in_private):
    group, (ann, bob, cleo) = await finished_game(club)

    for _ in range(2):
        await club.press(ann, "Rematch", None if in_private else group)
    lobby = group.find(button="Join")
    (invitation,) = invitations(bob)
    assert "A rematch in Friday Club" in invitation.text
    assert invitation.silent, "the result has just rung"
    await club.tap(bob, invitation, "Join")
    assert "2. Bob\nInvited: Cleo" in lobby.text
    await club.tap(cleo, lobby, "Join")

    assert "Dealt in:" in lobby.text
    assert await club.worker.deadlines.open_tables() == 1
    assert not any(
        person.chat.find(button="Join") or person.chat.find(button="Deal") for person in (ann, bob, cleo)
    )


async def test_the_first_to_accept_is_not_led_to_deal_without_the_rest(club):
    group, (ann, bob, cleo) = await finished_game(club)
    await club.wait(HOUR)
    await club.press(ann, "Rematch", group)
    (invitation,) = invitations(bob)
    assert not invitation.silent

    await club.tap(bob, invitation, "Join")
    assert not invitation.find_button("Deal")
    await club.press(bob, "Deal", group)
    assert group.find("Cleo: no answer yet. Deal without them?")
    await club.press(ann, "Wait for them", group)
    await club.say(bob, "/deal")
    await club.press(bob, "Deal without them")

    assert "Dealt in:" in group.find("Your cards are in").text
    assert "dealt without you. I will tell you of the next one" in invitations(cleo)[0].text


@pytest.mark.parametrize(("arguments", "patience"), [("", DAY), ("60s", 5 * MINUTE)])
async def test_a_rematch_stops_waiting_for_someone_who_does_not_answer(club, arguments, patience):
    group, (ann, bob, _cleo) = await finished_game(club, arguments=arguments)
    await club.press(ann, "Rematch", group)
    await club.press(bob, "Join")

    await club.wait(patience + 10)
    await club.press(bob, "Deal")

    assert not group.find(button="Join")


async def test_one_dead_invitation_is_left_at_most_and_not_for_good(club):
    ann, bob, group = await subscriber(club)

    for _ in range(3):
        await club.tap(ann, await club.lobby(group, [ann]), "Leave")
        await club.wait(HOUR)

    (left,) = [message for message in invitations(bob) if message in bob.chat.messages]
    assert left.text == "Friday Club\nThis table closed before the deal. I will tell you of the next one."
    await club.wait(2 * DAY)
    assert left not in bob.chat.messages


async def test_a_result_and_its_rematch_ring_once_in_the_morning(club):
    group, people, table_id = await club.game(2)
    ann, bob = people
    await club.set_profile(bob, zone="Pacific/Auckland")
    await club.wait(20 * MINUTE)
    await club.rig(table_id, people, "4h", "5c")
    await club.play(table_id, [ann])
    await club.press(ann, "Rematch", group)
    had = len(bob.chat.all_messages)

    await club.wait(8 * HOUR)

    assert len(invitations(bob)) == 1
    assert sum(not message.silent for message in bob.chat.all_messages[had:]) == 1


async def test_after_a_not_now_the_rest_are_asked_whether_to_deal(club):
    group, (ann, bob, cleo) = await finished_game(club)
    await club.press(ann, "Rematch", group)
    await club.press(bob, "Join")

    await club.press(cleo, "Not now")

    question = ann.chat.find("still to be dealt", button="Deal")
    assert "Not now: Cleo" in question.text
    await club.tap(ann, question, "Deal")
    assert "Dealt in:" in group.bot_messages[-2].text
    assert not cleo.chat.find(button="Join")


@pytest.mark.parametrize("labels", [("New game", "Rematch"), ("Rematch", "New game")])
async def test_new_game_and_rematch_make_one_lobby(club, labels):
    group, (ann, bob, cleo) = await finished_game(club)

    for person, label in zip((ann, bob), labels, strict=True):
        await club.press(person, label, group)

    assert await club.worker.deadlines.open_tables() == 1
    assert "1. Ann · host\n2. Bob" in group.find(button="Join").text
    assert len(invitations(cleo)) == 1


async def test_someone_who_has_left_the_group_is_neither_invited_nor_let_in(club):
    group, (ann, bob, cleo) = await finished_game(club)
    cleo.leave(group)
    await club.settle()

    assert "no longer in that group" in (await club.press(cleo, "Rematch")).text
    await club.press(ann, "Rematch", group)
    bob.leave(group)
    await club.settle()

    assert not invitations(cleo)
    assert not bob.chat.find(button="Join")


async def test_invitations_ring_once_a_day_and_die_with_their_lobby(club):
    ann, bob, group = await subscriber(club)

    for hours in (2, 23, 0):
        await club.tap(ann, await club.lobby(group, [ann]), "Leave")
        await club.wait(hours * HOUR)

    assert [message.silent for message in invitations(bob)] == [False, True, False]
    assert not bob.chat.find(button="Join")
    assert not invitations(ann)


async def test_an_invitation_waits_for_the_morning(club):
    ann, bob, group = await subscriber(club, zone="Europe/London")
    await club.wait_until("2027-01-12 01:00")
    await club.lobby(group, [ann])

    await club.wait_until("2027-01-12 07:59")
    assert not invitations(bob)
    await club.wait(3 * MINUTE)
    assert [message.silent for message in invitations(bob)] == [False]


async def test_an_invitation_to_a_lobby_that_closed_in_the_night_never_comes(club):
    ann, bob, group = await subscriber(club, zone="Europe/London")
    await club.wait_until("2027-01-12 01:00")
    had = list(bob.chat.all_messages)

    await club.lobby(group, [ann], "60s")
    await club.wait(DAY)

    assert list(bob.chat.all_messages) == had


async def test_an_invitation_waits_for_the_end_of_an_absence(club):
    ann, bob, group = await subscriber(club)
    await club.set_profile(bob, away=Away(club.now, club.now + 2 * DAY, stand_in=True))
    await club.wait(HOUR)
    await club.lobby(group, [ann])

    await club.wait(DAY)
    assert not invitations(bob)
    await club.wait(DAY)
    assert len(invitations(bob)) == 1


async def test_invitations_can_be_stopped_and_brought_back(club):
    ann, bob, group = await subscriber(club)
    lobby = await club.lobby(group, [ann])

    await club.press(bob, "Stop these invitations")
    assert bob.chat.find("I have stopped these invitations")
    await club.tap(ann, lobby, "Leave")
    await club.tap(ann, await club.lobby(group, [ann]), "Leave")
    assert len(invitations(bob)) == 1

    await club.say(bob, "/settings")
    for label in ("Invitations", "Friday Club: none", "Friday Club: rematches", "Friday Club: while I play"):
        await club.press(bob, label)
    await club.lobby(group, [ann])
    assert len(invitations(bob)) == 2


async def test_subscribers_follow_a_group_that_is_upgraded(club):
    ann, bob, group = await subscriber(club, kind="group")
    group.migrate()
    await club.settle()

    lobby = await club.lobby(group, [ann])
    await club.press(bob, "Join")

    assert "2. Bob" in lobby.text


async def test_forget_leaves_no_trace_in_lobbies_or_subscriptions(club):
    group, (ann, bob, _cleo) = await finished_game(club)
    await club.press(ann, "Rematch", group)
    lobby = group.find(button="Join")
    for label in ("Options", "Notify me"):
        await club.tap(bob, lobby, label)

    (question,) = await club.say(bob, "/forget")
    await club.tap_data(bob, question, "forget")

    assert "Bob" not in lobby.text
    assert (await club.table(table_of(lobby))).lobby.guest(bob.id) is None
    keys = [key.decode() for key in await club.redis.keys()]
    assert not [key for key in keys if str(bob.id) in key and ("invitee" in key or "live" in key)]
    subscribers = await club.worker.service.read(lambda work: work.get(Subscribers, group.id))
    assert bob.id not in (*subscribers.users, *subscribers.played)


async def lobby_that_deals_itself(club, label, players):
    people = await club.people(3)
    lobby = await club.lobby(await club.group(people), people[:players])
    for each in ("Options", "Start time", label):
        await club.tap(people[0], lobby, each)
    return lobby, people


async def test_a_lobby_deals_itself_at_a_number_of_players(club):
    lobby, (ann, bob, cleo) = await lobby_that_deals_itself(club, "3 players", 1)

    await club.tap(bob, lobby, "Join")
    assert "I will deal as soon as 3 players are in." in lobby.text
    await club.tap(cleo, lobby, "Join")

    assert all(map(is_dealt, (ann, bob, cleo)))


async def test_a_lobby_deals_itself_after_a_time_across_a_restart(club):
    _lobby, (ann, _bob, _cleo) = await lobby_that_deals_itself(club, "In 6 hours", 2)

    await club.restart()
    await club.wait(6 * HOUR - MINUTE)
    assert not is_dealt(ann)
    await club.wait(2 * MINUTE)
    assert is_dealt(ann)


async def test_a_lobby_whose_time_has_come_waits_for_a_second_player_to_press_start(club):
    lobby, (ann, _bob, _cleo) = await lobby_that_deals_itself(club, "In 1 hour", 1)
    dan = club.telegram.person("Dan")
    dan.join(lobby.chat)
    await club.wait(2 * HOUR)

    await club.tap(dan, lobby, "Join", follow=False)
    assert "I will deal as soon as 2 players are in." in lobby.text
    await club.tap(dan, lobby, "Open the bot")

    assert is_dealt(ann)
    assert is_dealt(dan)


async def test_after_a_day_the_seated_are_asked_once_each_in_their_own_day(club):
    ann, bob = people = await club.people(2, zone="Europe/London")
    await club.set_profile(bob, zone="Pacific/Auckland")
    lobby = await club.lobby(await club.group(people), people)

    await club.wait(DAY - MINUTE)
    assert not ann.chat.find(button="Deal")
    await club.wait(2 * MINUTE)
    assert not ann.chat.find(button="Deal").silent
    assert not bob.chat.find(button="Deal")
    await club.wait(4 * DAY)

    for person in people:
        assert len([message for message in person.chat.all_messages if message.find_button("Deal")]) == 1
    await club.press(bob, "Deal")
    assert "Dealt in:" in lobby.text


async def test_a_held_invitation_comes_once_its_reader_is_back(club):
    ann, bob, group = await subscriber(club)
    await club.set_profile(bob, away=Away(club.now, club.now + 10 * DAY, stand_in=True))
    await club.wait(HOUR)
    await club.lobby(group, [ann])
    assert not invitations(bob)

    await club.say(bob, "/away off")

    assert len(invitations(bob)) == 1


async def test_a_rematch_says_whom_it_could_not_invite_and_does_not_wait_for_them(club):
    group, (ann, bob, cleo) = await finished_game(club)
    await club.tap_data(cleo, cleo.chat.bot_messages[0], f"invite:{group.id}:none")

    await club.press(ann, "Rematch", group)
    lobby = group.find(button="Join")
    assert "I could not invite Cleo.\nInvited: Bob\n" in lobby.text
    await club.press(bob, "Join")

    assert "Dealt in:" in lobby.text
    assert not invitations(cleo)


async def test_recent_players_are_still_told_after_an_upgrade(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people, kind="group")
    await club.deal(group, people)
    group.migrate()
    await club.wait(HOUR)

    await club.lobby(group, [ann], "live")

    (invitation,) = invitations(bob)
    assert "A new game in Friday Club" in invitation.text and not invitation.silent


async def test_the_first_to_accept_a_new_game_is_told_how_to_deal_without_the_rest(club):
    group, (ann, bob, _cleo) = await finished_game(club)
    await club.lobby(group, [ann])

    await club.press(bob, "Join")

    assert not bob.chat.find("/deal starts without them").find_button("Deal")
