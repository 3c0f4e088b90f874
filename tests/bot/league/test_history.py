from core.record import read_record, replay
from tests.bot.league.games import count_many, finish, friends, season_text, win
from tests.club import HOUR, table_of
from tests.faults.scenes import club_on, tap_move
from tgbot.runtime import backups
from tgbot.store import keys
from tgbot.store.backup.file import Reader
from tools.real_redis import RealRedis


async def test_a_recap_has_places_cards_highlights_the_chart_and_the_record(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [bob, ann], "5h", "4s Th Ks / / Ah", pile="8h 9h Kh")
    await club.wait(2 * HOUR)
    await club.move(bob, table_id, "pickup")
    for person, move in [(ann, "play K"), (bob, "play K"), (ann, "play T"), (ann, "play 4"), (bob, "play 8")]:
        await club.move(person, table_id, move)
    await club.play(table_id, [ann, bob])

    await club.press(bob, "Recap")
    recap = bob.chat.bot_messages[-1]
    await club.tap(bob, recap, "Record file")

    assert recap.photo and recap.text == (
        "Friday Club · 11 Jan\nSevens · 2 hours · 7 moves\n\n"
        "1. Ann\n2. Bob · 5♥ 9♥\n\n💩 Shithead: Bob\n\n"
        "🫳 Biggest pickup: Bob, 3 cards\n🔥 Biggest burn: Ann, 3 cards\n🍀 Lucky last flip: Ann, A♥\n"
        "⏳ Kept the table waiting longest: Bob, 2 hours"
    )
    assert bob.chat.bot_messages[-1].document


async def test_history_is_paged_newest_first_across_its_stored_pages(club):
    group, (ann, bob) = await friends(club, 2)
    await count_many(club, group.id, [[ann.id, bob.id]] * 52 + [[bob.id, ann.id]])

    (page,) = await club.say(ann, "/history", group)
    assert page.text.startswith("53 finished games\n\n53. 11 Jan · 🏆 Bob · 💩 Ann\n52. 11 Jan · 🏆 Ann")
    listed = []
    while True:
        listed += [b.data for row in page.buttons for b in row if b.data.startswith("recap:")]
        if not page.find_button("Older ›"):
            break
        await club.tap(bob, page, "Older ›")

    assert listed == [f"recap:game{n}x" for n in reversed(range(53))]
    await club.tap(bob, page, "‹ Newer")
    assert "\n13. " in page.text


async def test_a_result_outlives_itsseason_text(club):
    group, (ann, bob) = await friends(club, 2)
    table_id = await finish(club, group, ann, bob)
    assert await club.redis.ttl(keys.document(("result", table_id))) == -1
    await club.redis.delete(keys.document(("table", table_id)), keys.journal(table_id))

    await club.say(bob, "/history")
    await club.press(bob, "1")

    recap = bob.chat.bot_messages[-1]
    assert "1. Ann\n2. Bob · 5♥" in recap.text and "90 days" in recap.text and not recap.buttons
    for button in ("recfile", "review"):
        assert "no longer kept" in (await club.tap_data(bob, recap, f"{button}:{table_id}")).text


async def test_only_its_group_and_its_players_see_a_game(club):
    group, (ann, bob, cleo) = await friends(club)
    other = await club.group([ann, cleo], "Other Club")
    table_id = await finish(club, group, ann, bob)

    for person, chat in ((cleo, cleo.chat), (ann, other)):
        before = len(chat.bot_messages)
        for button in ("recap", "recfile"):
            answer = await club.tap_data(person, chat.bot_messages[0], f"{button}:{table_id}")
            assert "Only a game's group" in answer.text
        assert len(chat.bot_messages) == before
    assert (
        "Only a game's" in (await club.tap_data(cleo, cleo.chat.bot_messages[0], f"review:{table_id}")).text
    )
    await club.tap_data(cleo, group.bot_messages[0], f"recap:{table_id}")
    assert "2. Bob · 5♥" in group.bot_messages[-1].text


async def test_my_record_and_history_include_tables_by_invitation_under_current_names(club):
    group, (ann, bob) = await friends(club, 2)
    await count_many(club, group.id, [[ann.id, bob.id]])
    await count_many(club, 0, [[bob.id, ann.id]] * 2, "link")
    await club.set_profile(bob, first="Rob <i>")

    (mine,) = await club.say(ann, "/league")
    assert mine.text.endswith("Rob <i>: 1–2 · 3 games")
    await club.tap(ann, mine, "History")

    assert "2. 11 Jan · With friends · 2nd of 2\n1. 11 Jan · Friday Club · 1st of 2" in mine.text
    assert (
        "1 finished game\n\n1. 11 Jan · 🏆 Ann · 💩 Rob <i>"
        in (await club.say(ann, "/history", group))[0].text
    )


async def test_a_game_by_invitation_has_a_recap_for_its_players(club):
    ann, bob = await club.people(2, asking="ask")
    lobby, *_ = await club.say(ann, "/new")
    table_id = table_of(lobby)
    bob.open_link(next(link for link in lobby.links if "?start=" in link))
    await club.settle()
    await club.press(ann, "Deal")
    await win(club, table_id, [ann, bob], "5h")

    await club.press(bob, "Recap")

    recap = bob.chat.bot_messages[-1]
    assert recap.photo and recap.text.startswith("With friends") and "2. Bob · 5♥" in recap.text
    assert (await club.say(bob, "/stats"))[0].text.endswith("Ann: 0–1 · 1 game")


async def test_record_in_private_sends_my_last_game(club):
    group, (ann, bob) = await friends(club, 2)
    assert "not finished" in (await club.say(bob, "/record"))[0].text
    table_id = await club.deal(group, [ann, bob])
    await club.say(ann, "/leave")
    await club.tap(ann, ann.chat.bot_messages[-1], ann.chat.bot_messages[-1].buttons[0][0])

    (file,) = await club.say(bob, "/record")

    assert list(replay(read_record(file.document)))[-1][0] == (await club.table(table_id)).position


async def test_a_result_counts_once_through_a_kill_and_a_restore(tmp_path):
    file = tmp_path / "games.backup"
    with RealRedis() as server:
        async with club_on(server, faultless=False) as club:
            group, (ann, bob) = await friends(club, 2)
            await finish(club, group, ann, bob)
            table_id = await club.deal(group, [ann, bob])
            await club.rig(table_id, [ann, bob], "4h", "5h")
            await backups.back_up(club.redis, file, lambda: club.now)

            tap = await tap_move(club, ann, table_id, "play 4")
            await club.handle_updates()
            await club.restart()
            club.telegram.redeliver(tap)
            await club.settle()
            assert "1. Ann (1093) · 2 points · 2 games" in await season_text(club, group, ann)

            await club.redis.flushall()
            club.now += 60
            await club.restart()
            with file.open("rb") as opened:
                await backups.restore(club.redis, Reader(opened, file), club.worker.service)
            await club.settle()
            await club.move(ann, table_id, "play 4")

            assert "1. Ann (1093) · 2 points · 2 games" in await season_text(club, group, ann)
            assert "Bob: 2–0 · 2 games" in (await club.say(ann, "/stats"))[0].text
            assert (await club.say(ann, "/history", group))[0].text.startswith("2 finished games")
