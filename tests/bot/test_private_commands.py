"""/nudge and /cancel in a private chat."""

from tests.bot.test_play_a_friend import dealt_table, table_for
from tests.club import DAY, open_club


async def answer(club, person, command):
    return (await club.say(person, command))[0]


async def test_a_nudge_in_private_rings_the_awaited_player_once():
    async with open_club() as club:
        ann, bob = people = await club.people(2, asking="ask")
        table_id = await dealt_table(club, people)
        await club.rig(table_id, [bob, ann], "4h 9h", "5c 6c")

        assert "nobody else to wait for" in (await answer(club, bob, "/nudge")).text
        assert "Bob has had a nudge." in (await answer(club, ann, "/nudge")).text
        prompt = bob.chat.bot_messages[-1]
        assert prompt.text.startswith("👋 Your turn")
        assert not prompt.silent
        assert "this turn already" in (await answer(club, ann, "/nudge")).text
        assert bob.chat.bot_messages[-1] is prompt


async def test_with_no_clock_a_nudge_lets_the_host_call_time_after_a_day():
    async with open_club() as club:
        ann, bob = people = await club.people(2, asking="ask")
        table_id = await dealt_table(club, people, "none")
        await club.rig(table_id, [bob, ann], "4h 9h", "5c 6c")
        assert not (await answer(club, ann, "/nudge")).buttons

        await club.wait(DAY + 60)
        report = await answer(club, ann, "/nudge")
        await club.tap(ann, report, report.buttons[0][0])

        assert await club.prompt(ann, table_id)


async def test_cancel_in_private_is_the_hosts_and_spares_a_groups_game():
    async with open_club() as club:
        _group, people, in_group = await club.game(2)
        ann, bob = people
        assert "send that in the group" in (await answer(club, ann, "/cancel")).text
        await table_for(club, people)
        await club.say(ann, "/deal")

        assert "Only the host" in (await answer(club, bob, "/cancel")).text
        (kept,) = await club.say(ann, "/cancel")
        await club.tap(ann, kept, "Keep it")
        assert not bob.chat.find("cancelled")
        first, second = [await answer(club, ann, "/cancel") for _ in range(2)]
        await club.tap(ann, first, "Cancel the game")

        assert bob.chat.find("Ann cancelled the game.")
        assert "over" in (await club.tap(ann, second, "Cancel the game")).text
        assert (await club.table(in_group)).stage == "playing"


async def test_with_no_clock_a_guest_can_call_time_on_a_host_who_has_vanished(club):
    _, bob = people = await club.people(2, asking="ask")
    table_id = await dealt_table(club, people, "none")
    await club.rig(table_id, people, "4h 9h", "Ac Kc Qc")
    await club.wait(DAY + 60)

    report = await answer(club, bob, "/nudge")
    await club.tap(bob, report, report.buttons[0][0])

    assert await club.prompt(bob, table_id)


async def test_a_newcomer_to_a_private_bots_group_can_take_over_a_seat(club):
    (ann,) = await club.people(1, asking="ask")
    group = await club.group([ann])
    club.settings["allowed_chats"] = frozenset({group.id})
    await club.restart()
    for command in ("/new", "/addbot", "/deal"):
        await club.say(ann, command, group)
    late = club.telegram.person("Zed")
    late.join(group)
    await club.say(late, "/join", group)

    await club.press(late, "Take over", group)
    assert late.chat.find("tap that seat again")
    await club.press(late, "Take over", group)

    assert group.find("Zed takes over")


async def test_a_private_bot_forgets_someone_whom_it_no_longer_serves(club):
    (ann,) = await club.people(1)
    club.settings["allowed_chats"] = frozenset({-1})
    await club.restart()
    assert "private" in (await answer(club, ann, "/solo")).text

    await club.tap(ann, await answer(club, ann, "/forget"), "Delete my data")

    assert not await club.redis.exists(f"sh:player:{ann.id}")


async def test_hours_after_the_zone_question_only_a_zones_own_name_is_set_unasked(club):
    _, (ann, bob), _ = await club.game(2, "none")
    await club.wait(DAY / 8)

    await club.say(ann, "Tokyo")
    await club.say(bob, "Kawasaki")

    players = await club.worker.service.read(lambda work: work.players([ann.id, bob.id]))
    assert [player.profile.zone for player in players] == ["Asia/Tokyo", None]
    assert bob.chat.find(button="Tokyo")
