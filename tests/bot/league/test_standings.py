import re
from random import Random

import pytest

from tests.bot.league.games import count_many, finish, forget, friends, rig, season_text, traces_of, win
from tests.club import DAY, HOUR, MINUTE, open_club, table_of
from tgbot.model.league.ranking import MOST_ROWS, Ranking, Row
from tgbot.model.league.standings import League
from tgbot.model.league.tally import Standing, Tally
from tgbot.store import keys


async def leave(club, person):
    await club.say(person, "/leave")
    question = person.chat.bot_messages[-1]
    await club.tap(person, question, question.buttons[0][0])


async def deal_with_a_computer(club, group, people):
    lobby = await club.lobby(group, people)
    table_id = table_of(lobby)
    await club.say(people[0], "/addbot easy", group)
    await club.press(people[0], "Deal", group)
    return table_id


async def test_the_table_is_a_picture_and_each_result_says_what_changed(club):
    group, (ann, bob, cleo) = await friends(club)
    await finish(club, group, ann, bob, cleo)
    await finish(club, group, cleo, bob)
    await finish(club, group, cleo, ann, bob)

    result = group.find(button="League")
    await club.tap(bob, result, "League")
    picture = group.bot_messages[-1]
    await club.tap(bob, picture, "Seasons")

    assert result.photo and result.text == (
        "🏆 Cleo wins!\n\n1. Cleo · +2 points\n2. Ann · 1 card · +1 point\n3. Bob · 2 cards\n\n"
        "💩 Shithead: Bob\nSeason 1: Cleo is up to 1st, with 3 points"
    )
    assert "Season 1: you are down to 3rd, with 1 point · rating −" in bob.chat.find(button="Rematch").text
    assert picture.photo.startswith(b"\x89PNG") and "Season 1 · 11 Jan – 31 Mar · 3 games" in picture.text
    assert re.findall(r"(\d\. \w+) \(\d+\) · (.*)", group.bot_messages[-1].text) == [
        ("1. Ann", "3 points · 2 games"),
        ("1. Cleo", "3 points · 3 games"),
        ("3. Bob", "1 point · 3 games"),
    ]


async def test_a_group_that_forbids_pictures_gets_the_table_as_text():
    async with open_club(faultless=False) as club:
        group, people = await friends(club, 2)
        await count_many(club, group.id, [[person.id for person in people]])
        refusal = "Bad Request: not enough rights to send photos to the chat"
        club.telegram.faults.add(400, "sendPhoto", description=refusal)

        (table,) = await club.say(people[0], "/league", group)

    assert "1. Ann (1053) · 1 point · 1 game" in table.text and table.find_button("History")


@pytest.mark.parametrize("data", ["stats", "league", "lgpost:history", "recap:game0x"])
async def test_ten_taps_post_one_message(club, data):
    group, people = await friends(club, 2)
    await count_many(club, group.id, [[person.id for person in people]])
    before = len(group.bot_messages)

    answers = [await club.tap_data(people[n % 2], group.bot_messages[0], data) for n in range(10)]

    assert len(group.bot_messages) == before + 1
    assert [answer.text for answer in answers[1:]] == ["I have just posted that here."] * 9
    await club.wait(6 * MINUTE)
    await club.tap_data(people[0], group.bot_messages[0], data)
    assert len(group.bot_messages) == before + 2


async def test_a_win_against_a_computer_changes_nothing(club):
    group, (ann, bob) = await friends(club, 2)
    await finish(club, group, ann, bob)

    await win(club, await deal_with_a_computer(club, group, [bob]), [bob], "5h")

    result = group.find(button="League").text
    assert "needs two people" in result and "💩" not in result
    (stats,) = await club.say(bob, "/stats", group)
    assert "💩 Shithead: Bob" in stats.text and "Bob · 0 wins · 1 game · 💩1" in stats.text
    assert (await club.say(bob, "/stats"))[0].text.startswith("1 game · 0 wins")


async def test_when_a_computer_loses_the_last_person_takes_the_title(club):
    group, (ann, bob) = await friends(club, 2)

    await win(club, await deal_with_a_computer(club, group, [ann, bob]), [ann, bob], "5h", "5c 6c")

    result = group.find(button="League").text
    assert "💩 Shithead: Bob\n" in result and "1. Ann · +1 point\n2. Bob · 1 card\n" in result
    assert "💩 Shithead: Bob," in (await club.say(bob, "/stats", group))[0].text


async def test_all_who_leave_come_last_and_score_nothing(club):
    group, (ann, bob, _), _ = await club.game(3)

    await leave(club, ann)
    await leave(club, bob)

    result = group.find(button="League").text
    assert "2. Bob · left\n2. Ann · left\n\n💩 Shithead: Bob, Ann" in result
    assert "1. Cleo · 9 cards · +2 points" in result


async def test_a_seat_that_the_stand_in_played_scores_nothing(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.set_profile(ann, asking="autopilot")

    await rig(club, table_id, [ann, bob], "4h", "5h")

    assert "Ann · no points, as the stand-in played\n" in group.find(button="League").text
    mine = (await club.say(ann, "/stats"))[0].text
    assert "0 wins" in mine and "rating 1000" in mine and "Bob: 0–0" in mine


async def test_a_season_ends_once_and_a_game_counts_where_it_ends():
    async with open_club(start="2027-03-31 22:00") as club:
        group, (ann, bob) = await friends(club, 2)
        await finish(club, group, ann, bob)
        late = await club.deal(group, [bob, ann])
        await club.wait(3 * HOUR)
        await club.restart()
        await win(club, late, [bob, ann], "5h")
        await club.wait(DAY)

        (news,) = (message for message in group.all_messages if "is over" in message.text)
        assert news.text.startswith("🏁 Season 1 is over\n🏆 Champion: Ann, with 1 point")
        assert (await season_text(club, group, ann)).startswith("Season 2 · 1 Apr – 30 Jun · 1 game")
        await club.press(bob, "‹ Season 1", group)
        assert "Champion: Ann" in group.bot_messages[-1].text


async def test_a_muted_group_hears_of_the_seasons_end_later():
    async with open_club(start="2027-12-31 22:00", faultless=False) as club:
        group, people = await friends(club, 2)
        await count_many(club, group.id, [[person.id for person in people]])
        group.mute_bot()
        await club.wait(DAY)
        group.unmute_bot()
        await club.wait(DAY)

    assert sum("Season 1 is over" in message.text for message in group.all_messages) == 1


async def test_only_an_admin_shortens_or_ends_a_season(club):
    group, (ann, bob) = await friends(club, 2)
    await finish(club, group, bob, ann)  # so Bob is the host
    (page,) = await club.say(bob, "/stats", group)
    await club.tap(bob, page, "⚙️")

    for data in ("lgset:month", "lgend:1:yes"):
        assert "Only a group admin" in (await club.tap_data(bob, page, data)).text
    await club.tap(ann, page, "A month")
    assert "until 31 Jan" in page.text
    await club.tap(ann, page, "End the season")
    await club.tap(ann, page, "End it now")
    assert "Champion: Bob" in group.find("Season 1 is over").text

    await count_many(club, group.id, [[ann.id, bob.id]])
    assert (await club.tap_data(ann, page, "lgend:1:yes")).text == "That season is over already."
    assert (await season_text(club, group, ann)).startswith("Season 2 · 11 Jan – 31 Jan")


async def test_the_title_shows_its_days_and_the_forfeit(club):
    group, (ann, bob) = await friends(club, 2)
    assert "Only a group admin" in (await club.say(bob, "/league forfeit nothing", group))[0].text
    assert "up to 60" in (await club.say(ann, "/league forfeit " + "x" * 61, group))[0].text
    assert "forfeit buys the coffee" in (await club.say(ann, "/league coffee", group))[0].text
    await club.say(ann, "/league forfeit buys <b>the coffee", group)
    await count_many(club, group.id, [[ann.id, bob.id]])
    await club.wait(3 * DAY)

    await finish(club, group, ann, bob)

    title = "💩 Shithead: Bob, for 3 days\nForfeit: buys <b>the coffee"
    assert title in group.find(button="League").text
    assert title in (await club.say(bob, "/league", group))[0].text
    await club.say(ann, "/league forfeit off", group)
    assert "Forfeit" not in (await club.say(bob, "/league", group))[0].text


async def test_the_first_releases_standings_carry_over_and_leave_the_groups_document(club):
    group, (ann, bob) = await friends(club, 2)

    def as_released(work):
        stored = work.group(group.id)
        stored.games = 7
        stored.standings = {
            ann.id: Standing("Annie", "", Tally(7, 5, 2, 2, 3, 1, 14)),
            bob.id: Standing("Bob", "", Tally(7, 2, 5, -2, 1, 3, 9), holds_title=True),
        }

    await club.worker.service.run(as_released)
    (before,) = await club.say(ann, "/stats", group)
    await finish(club, group, ann, bob)
    (after,) = await club.say(ann, "/stats", group)

    assert before.text == (
        "7 games played here\n💩 Shithead: Bob\n\n"
        "Ann 🔥2 · 5 wins · 7 games · 💩2\nBob 🥶2 · 2 wins · 7 games · 💩5\n\n"
        "Most wins in a row: 3 (Ann)\nMost last places in a row: 3 (Bob)\nBiggest pickup: 14 (Ann)"
    )
    assert "Ann 🔥3 · 6 wins · 8 games · 💩2\nBob 🥶3 · 2 wins · 8 games · 💩6" in after.text
    assert not await club.worker.service.read(lambda work: work.group(group.id).standings)


async def test_the_league_follows_an_upgrade_to_a_supergroup(club):
    group, (ann, bob) = await friends(club, 2, kind="group")
    await finish(club, group, ann, bob)
    group.migrate()
    await club.settle()

    await finish(club, group, ann, bob)

    assert "1. Ann (1093) · 2 points · 2 games" in await season_text(club, group, ann)


async def test_after_forget_the_others_figures_stay_and_so_do_past_places(club):
    group, (ann, bob, zed) = await friends(club, ["Ann", "Bob", "Zedekiah"])
    await count_many(club, group.id, [[zed.id, ann.id, bob.id]] * 2)
    await club.tap_data(ann, group.bot_messages[0], "lgend:1:yes")
    await count_many(club, group.id, [[zed.id, bob.id, ann.id]], "later")

    await forget(club, zed)

    assert await traces_of(club, zed) == []
    assert "1. Bob (904) · 1 point · 1 game" in await season_text(club, group, ann)
    await club.press(ann, "‹ Season 1", group)
    assert "Champion: Someone, with 4 points" in group.bot_messages[-1].text
    stats = (await club.say(ann, "/stats", group))[0].text
    assert stats.startswith("3 games played here")
    assert "Ann · 0 wins · 3 games · 💩1\nBob · 0 wins · 3 games · 💩2" in stats
    assert (await club.say(ann, "/stats"))[0].text.endswith("each person\nBob: 2–1 · 3 games")


async def test_a_long_career_is_forgotten_in_several_commits(club, monkeypatch):
    monkeypatch.setattr("tgbot.actions.league.forgetting._PAGES_AT_ONCE", 1)
    group, (ann, zed) = await friends(club, ["Ann", "Zedekiah"])
    await count_many(club, group.id, [[zed.id, ann.id]] * 55)

    await forget(club, zed)
    await club.wait(2 * MINUTE)

    assert await traces_of(club, zed) == []
    assert "55 finished games" in (await club.say(ann, "/history"))[0].text


async def test_a_damaged_league_is_left_alone_and_the_game_still_ends():
    async with open_club(faultless=False) as club:
        group, people = await friends(club, 2)
        await club.redis.set(key := keys.document((League.kind, group.id)), b"junk")

        await finish(club, group, *people)

        assert "Ann wins" in group.find(button="Rematch").text
        assert await club.redis.get(key) == b"junk"


async def test_a_league_whose_document_was_deleted_goes_on_with_its_season(club):
    group, (ann, bob) = await friends(club, 2)
    await count_many(club, group.id, [[ann.id, bob.id]])
    await club.redis.delete(keys.document((League.kind, group.id)))

    await finish(club, group, ann, bob)

    assert "1. Ann (1093) · 2 points · 2 games" in await season_text(club, group, ann)


async def test_a_large_league_is_paged(club):
    group, (ann, _) = await friends(club, 2)
    await count_many(club, group.id, [[*range(7 * n + 1, 7 * n + 8), ann.id] for n in range(3)])

    (picture,) = await club.say(ann, "/league", group)
    text = await season_text(club, group, ann)
    await club.press(ann, "↓ 13–22", group)

    assert (
        picture.photo
        and "and 10 more" in text
        and "1. Alex (1046) · 7 points" in text
        and "\n10. Alex" in text
    )
    assert re.search(r"22\. Ann \(\d+\) · 0 points · 3 games", group.bot_messages[-1].text)


def test_a_ranking_stays_the_true_top_as_people_score_and_leave():
    random, ranking, rows = Random(1), Ranking(), {}
    for _ in range(3000):
        user = random.randrange(1, 4 * MOST_ROWS)
        if old := rows.pop(user, None):
            ranking.remove(old)
        if random.random() < 0.95:
            rows[user] = Row(user, (old.points if old else 0) + random.randrange(4), 1)
            ranking.add(rows[user])

        true = sorted((row.points for row in rows.values()), reverse=True)
        assert [row.points for row in ranking.rows] == true[: len(ranking.rows)]
        assert all(rows[row.user] == row for row in ranking.rows) and ranking.people == len(rows)
    assert MOST_ROWS // 2 < len(ranking.rows) <= MOST_ROWS
    assert all(ranking.place(points) == true.index(points) + 1 for points in true)
