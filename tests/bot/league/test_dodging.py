"""A loss cannot be escaped by cancelling the game, or by walking away from it."""

from tests.club import DAY


async def test_a_host_who_is_behind_near_the_end_cannot_cancel_but_an_admin_can(club):
    admin, host, rival = people = await club.people(3, asking="ask")
    group = await club.group(people)
    table_id = await club.deal(group, [host, rival])
    (question,) = await club.say(host, "/cancel", group)
    await club.rig(table_id, [host, rival], "4h 5h 6h", " / Kc")

    (refusal,) = await club.say(host, "/cancel", group)
    assert "cannot cancel" in refusal.text
    assert "cannot cancel" in (await club.tap(host, question, "Cancel the game")).text

    (question,) = await club.say(admin, "/cancel", group)
    await club.tap(admin, question, "Cancel the game")
    assert (await club.table(table_id)).stage == "closed"


async def test_a_win_counts_though_the_losers_stop_playing(club):
    group, people, table_id = await club.game(3, "classic none")
    await club.rig(table_id, people, "4h", "5c 6c", "7d 8d 9d")
    await club.move(people[0], table_id, "play 4")

    await club.wait(31 * DAY)

    assert group.find("Ann wins!")
    assert group.find("Shithead: Cleo")
