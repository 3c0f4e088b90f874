from tests.club import table_of


async def win(club, table_id, people, *seats):
    await club.rig(table_id, people, "4h", *seats)
    await club.move(people[0], table_id, "play 4")


async def rematch(club, group, people):
    result = group.find(button="Rematch")
    for person in people:
        await club.tap(person, result, "Rematch")
    lobby = group.find(button="Deal")
    table_id = table_of(lobby)
    await club.tap(people[0], lobby, "Deal")
    return table_id


async def test_when_the_first_out_wins_those_with_most_cards_share_the_title(club):
    group, people, table_id = await club.game(4)

    await win(club, table_id, people, "5h 6h", "5c", "5d / 6d")

    assert group.find(button="Rematch").text == (
        "🏆 Ann wins!\n\n1. Ann\n2. Cleo · 1 card\n3. Bob · 2 cards\n4. Dan · 2 cards\n\n"
        "💩 Shithead: Bob, Dan"
    )


async def test_a_rematch_has_the_same_rules_and_takes_one_tap_each(club):
    group, people, table_id = await club.game(2, "pub 4h")
    await win(club, table_id, people, "5h")

    table = await club.table(await rematch(club, group, people))

    assert (table.rules.preset, table.clock, len(table.seats)) == ("pub", 4 * 3600, 2)


async def test_stats_count_each_game_once(club):
    group, (ann, bob, cleo), table_id = await club.game(3)
    await club.rig(table_id, [bob, ann, cleo], "5h", "4h", "5c", pile="8h 9h Kh")
    await club.move(bob, table_id, "pickup")
    await club.move(ann, table_id, "play 4")
    club.telegram.redeliver()
    await win(club, await rematch(club, group, [ann, bob, cleo]), [ann, bob, cleo], "5h", "5c 6c")

    (stats,) = await club.say(ann, "/stats", group)
    (mine,) = await club.say(cleo, "/stats")

    assert stats.text == (
        "2 games played here\n💩 Shithead: Cleo\n\n"
        "Ann\n2 games · 2 wins · 0 last places\n🔥 Wins in a row now: 2\n\n"
        "Bob\n2 games · 0 wins · 1 last place\n\nCleo\n2 games · 0 wins · 1 last place\n\n"
        "Most wins in a row: 2 (Ann)\nBiggest pickup: 3 (Bob)"
    )
    assert mine.text.startswith("2 games · 0 wins · 1 last place")
    assert "title in: Friday Club" in mine.text


async def test_a_cancelled_game_does_not_count(club):
    group, (ann, _), _ = await club.game(2)
    await club.say(ann, "/cancel", group)
    await club.press(ann, "Cancel the game", group)

    (stats,) = await club.say(ann, "/stats", group)

    assert "No game" in stats.text


async def test_forget_leaves_no_trace_of_a_person(club):
    people = ann, bob, zed = await club.people(["Ann", "Bob", "Zedekiah"], asking="ask")
    group = await club.group(people)
    await win(club, await club.deal(group, people), [zed, ann, bob], "5h", "5c")
    running = await rematch(club, group, [zed, ann, bob])
    await club.lobby(group, [zed, ann], "60s")
    await club.say(zed, "/solo")
    (announcement,) = await club.say(zed, "/privacy")
    assert "90 days" in announcement.text

    await club.say(zed, "/forget")
    await club.press(zed, "Delete my data")

    for key in await club.redis.keys():
        if b":pace:" not in key:  # these expire within a minute or so
            stored = key + (await club.redis.dump(key))
            for trace in (b"Zedekiah", str(zed.id).encode(), zed.id.to_bytes(8, "big")):
                assert trace not in stored, key
    await club.play(running, [ann, bob])
    assert (await club.table(running)).stage == "finished"


async def test_rematch_leads_to_the_same_lobby_after_its_host_has_changed_it(club):
    group, (ann, bob), table_id = await club.game(2)
    await win(club, table_id, [ann, bob], "5h")
    await club.press(ann, "Rematch", group)
    await club.press(ann, "Play now", group)

    await club.press(bob, "Rematch", group)

    assert "2. Bob" in group.find(button="Deal").text
