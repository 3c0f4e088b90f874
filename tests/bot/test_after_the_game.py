from tests.bot.league.games import finish, forget, friends, traces_of, win
from tests.club import DAY


async def test_when_the_first_out_wins_those_with_most_cards_share_the_place_and_the_title(club):
    group, people, table_id = await club.game(4)

    await win(club, table_id, people, "5h 6h", "5c", "5d / 6d")

    result = group.bot_messages[-1]
    assert result.photo and result.find_button("Rematch")
    assert result.text == (
        "🏆 Ann wins!\n\n1. Ann · +3 points\n2. Cleo · 1 card · +2 points\n"
        "3. Bob · 2 cards\n3. Dan · 2 cards\n\n"
        "💩 Shithead: Bob, Dan\nSeason 1: Ann is 1st, with 3 points"
    )


async def test_a_rematch_has_the_same_rules_and_takes_one_tap_each(club):
    group, people, table_id = await club.game(2, "pub 4h")
    await win(club, table_id, people, "5h")

    result = group.find(button="Rematch")
    for person in people:
        await club.tap(person, result, "Rematch")

    (table,) = await club.worker.service.read(lambda work: work.tables(work.group(group.id).tables))
    assert (table.rules.preset, table.clock, len(table.seats)) == ("pub", 4 * 3600, 2)


async def test_rematch_leads_to_the_same_lobby_after_its_host_has_changed_it(club):
    group, (ann, bob, cleo), table_id = await club.game(3)
    await win(club, table_id, [ann, bob, cleo], "5h", "5c")
    await club.press(ann, "Rematch", group)
    await club.press(ann, "Make it live", group)

    await club.press(bob, "Rematch", group)

    assert "2. Bob" in group.find(button="Deal").text


async def test_stats_count_each_game_once(club):
    group, (ann, bob, cleo), table_id = await club.game(3)
    await club.rig(table_id, [bob, ann, cleo], "5h", "4h", "5c", pile="8h 9h Kh")
    await club.move(bob, table_id, "pickup")
    await club.move(ann, table_id, "play 4")
    club.telegram.redeliver()
    await finish(club, group, ann, bob, cleo)
    await club.wait(2 * DAY)

    (stats,) = await club.say(ann, "/stats", group)
    (mine,) = await club.say(cleo, "/stats")

    assert stats.text == (
        "2 games played here\n💩 Shithead: Cleo, for 2 days\n\n"
        "Ann 🔥2 · 2 wins · 2 games\nBob · 0 wins · 2 games · 💩1\nCleo · 0 wins · 2 games · 💩1\n\n"
        "Most wins in a row: 2 (Ann)\nBiggest pickup: 3 (Bob)"
    )
    assert mine.text.startswith("2 games · 0 wins · 1 last place")
    assert "Friday Club · 2nd this season · rating " in mine.text
    assert "💩 Shithead for 2 days" in mine.text


async def test_a_cancelled_game_does_not_count(club):
    group, (ann, _), _ = await club.game(2)
    await club.say(ann, "/cancel", group)
    await club.press(ann, "Cancel the game", group)

    (stats,) = await club.say(ann, "/stats", group)
    (history,) = await club.say(ann, "/history", group)

    assert "No game" in stats.text and "No game" in history.text


async def test_forget_leaves_no_trace_of_a_person(club):
    group, (ann, bob, zed) = await friends(club, ["Ann", "Bob", "Zedekiah"])
    finished = await finish(club, group, zed, ann, bob)
    await club.tap_data(zed, zed.chat.bot_messages[-1], f"review:{finished}")
    running = await club.deal(group, [zed, ann, bob])
    await club.lobby(group, [zed, ann], "60s")
    await club.say(zed, "/solo")

    await forget(club, zed)

    assert await traces_of(club, zed) == []
    assert await club.redis.keys("*:review:*") == []
    await club.play(running, [ann, bob])
    assert (await club.table(running)).stage == "finished"
