"""Who counts, what counts, and what people and days are called."""

from tests.bot.league.games import (
    check_leagues,
    count_many,
    finish,
    forget,
    friends,
    season_text,
    traces_of,
    win,
)
from tests.club import DAY, open_club, table_of


async def settings(club, group, person):
    (page,) = await club.say(person, "/stats", group)
    await club.tap(person, page, "⚙️")
    return page


async def test_namesakes_keep_their_labels_from_the_lobby_to_the_history(club):
    first, second, third = (club.telegram.person("Alex") for _ in range(3))
    for person in (first, second, third):
        person.start()
    group = await club.group([first, second, third])
    for person in (first, second, third):
        await club.set_profile(person, asking="ask", pictures=False)
    await count_many(club, group.id, [[third.id, first.id]])

    table_id = await club.deal(group, [second, first])
    assert "Alex 3" in group.transcript()
    await win(club, table_id, [second, first], "5h")

    assert "🏆 Alex 3 wins!" in (result := group.find(button="Rematch").text) and "Shithead: Alex 2" in result
    assert "Shithead: Alex 2" in await season_text(club, group, first)
    history = (await club.say(first, "/history", group))[0].text
    assert "🏆 Alex 3 · 💩 Alex 2\n1. 11 Jan · 🏆 Alex · 💩 Alex 2" in history
    await club.tap_data(first, first.chat.bot_messages[-1], f"recap:{table_id}")
    assert "1. Alex 3\n2. Alex 2" in first.chat.bot_messages[-1].text
    await club.set_profile(second, first="Sasha")
    await forget(club, third)
    assert "🏆 Sasha · 💩 Alex 2\n" in (await club.say(first, "/history", group))[0].text


async def test_someone_who_has_left_is_off_the_table_until_they_return(club):
    group, (ann, bob, cleo) = await friends(club)
    await count_many(club, group.id, [[bob.id, ann.id, cleo.id]])

    cleo.leave(group)
    group.ban(bob)
    await club.settle()
    await count_many(club, group.id, [[bob.id, ann.id, cleo.id]], "begun before they left")

    table = await season_text(club, group, ann)
    assert "1. Ann" in table and "Bob" not in table and "Cleo" not in table and "nobody here" in table
    cleo.join(group)
    await club.tap_data(ann, group.bot_messages[0], "lgend:1:yes")
    assert "Champion: Ann" in group.find("is over").text
    assert "2. Cleo" in await season_text(club, group, ann)
    assert not bob.chat.find("is over")
    await forget(club, bob)
    assert await check_leagues(club) == 2 and await traces_of(club, bob) == []


async def test_only_an_admin_takes_someone_off_the_table_and_playing_on_does_not_undo_it(club):
    group, (ann, bob) = await friends(club, 2)
    await count_many(club, group.id, [[ann.id, bob.id]])
    page = await settings(club, group, ann)
    await club.tap(ann, page, "Who counts")
    assert "Only a group admin" in (await club.tap(bob, page, "✓ Ann")).text

    await club.tap(ann, page, "✓ Bob")
    await count_many(club, group.id, [[bob.id, ann.id], [ann.id, bob.id]], "later")

    assert "Bob" not in await season_text(club, group, ann)
    await club.tap(ann, page, "Bob")
    assert "1 point · 3 games" in await season_text(club, group, ann)
    assert await check_leagues(club) == 3


async def test_a_game_that_an_admin_has_voided_counts_for_nothing(club):
    group, (ann, bob, cleo) = await friends(club)

    async def figures():
        asked = [(ann, "/stats", group), *((person, "/stats") for person in (ann, bob, cleo))]
        pages = [(await club.say(*each))[0].text for each in asked]
        return [pages[0].partition("\n")[2], *pages[1:], await season_text(club, group, ann)]

    await count_many(club, group.id, [[ann.id, bob.id]] * 2)
    before = await figures()
    await count_many(club, group.id, [[ann.id, bob.id, cleo.id]], "rigged")
    page = await settings(club, group, ann)
    await club.tap(ann, page, "Void a game")
    await club.tap(ann, page, "3")
    assert "Only a group admin" in (await club.tap(bob, page, "Void it")).text

    await club.tap(ann, page, "Void it")

    assert "An admin has voided this game" in page.text and not page.buttons
    assert await figures() == before and await check_leagues(club) == 2
    assert (
        "💩 Cleo" not in (history := (await club.say(ann, "/history", group))[0].text) and "· void" in history
    )
    await club.tap_data(ann, page, "lgend:1:yes")
    for game in ("rigged0x", "game0x"):
        assert "running season" in (await club.tap_data(ann, page, f"lgvoid:{game}:yes")).text


async def test_another_groups_admin_cannot_void_a_game(club):
    group, (ann, bob) = await friends(club, 2)
    other = await club.group([bob, ann], "Other Club")
    await count_many(club, group.id, [[ann.id, bob.id]])
    await count_many(club, other.id, [[ann.id, bob.id]], "other")

    assert "running season" in (await club.tap_data(bob, other.bot_messages[0], "lgvoid:game0x:yes")).text
    assert await check_leagues(club) == 2


async def test_a_finished_season_keeps_the_ratings_that_it_ended_with(club):
    group, (ann, bob) = await friends(club, 2)
    await count_many(club, group.id, [[ann.id, bob.id]])
    await club.tap_data(ann, group.bot_messages[0], "lgend:1:yes")
    await count_many(club, group.id, [[ann.id, bob.id]], "later")

    assert "Ann (1093)" in await season_text(club, group, ann)
    await club.press(ann, "‹ Season 1", group)
    assert "Ann (1053)" in group.bot_messages[-1].text


async def test_a_game_is_dated_as_it_was_for_its_players():
    async with open_club(start="2027-01-11 23:00") as club:
        east = await club.people(["Ann", "Bob"], zone="Asia/Tokyo")
        west = await club.people(["Cleo", "Dan"], zone="America/New_York")
        group = await club.group([*east, *west])
        await count_many(club, group.id, [[person.id for person in each] for each in (east, west)])

        assert (
            "2. 11 Jan · 🏆 Cleo · 💩 Dan\n1. 12 Jan" in (await club.say(east[0], "/history", group))[0].text
        )
        assert (await season_text(club, group, east[0])).startswith("Season 1 · 12 Jan – 31 Mar")


async def test_a_season_ends_at_its_players_midnight_with_a_picture_and_a_word_in_each_ones_morning():
    async with open_club(start="2027-03-31 12:00") as club:
        ann, bob = await club.people(["Ann", "Bob"], zone="Europe/Athens")
        (cleo,) = await club.people(["Cleo"], zone="America/New_York")
        dan, zed = await club.people(["Dan", "Zedekiah"])
        group = await club.group(people := [ann, bob, cleo, dan, zed])
        await count_many(club, group.id, [[person.id for person in people]])

        await club.wait_until("2027-04-01 00:05+03:00")
        assert group.bot_messages[-1].photo and "Champion: Ann" in group.bot_messages[-1].text
        assert [person for person in people if person.chat.find("is over")] == [cleo]
        await forget(club, zed)
        assert await traces_of(club, zed) == []
        await club.wait_until("2027-04-01 07:59+03:00")
        assert not bob.chat.find("is over") and not dan.chat.find("is over")
        await club.wait(2 * DAY)

    (word,) = (message for message in bob.chat.all_messages if "is over" in message.text)
    assert word.silent and dan.chat.find("is over")
    assert word.text == (
        "Friday Club\n🏁 Season 1 is over\n🏆 Champion: Ann, with 4 points\n\n"
        "You came 2nd of 5, with 3 points."
    )


async def test_a_group_that_forbids_pictures_gets_its_result_and_its_seasons_end_as_text():
    async with open_club(faultless=False) as club:
        group, (ann, bob) = await friends(club, 2)
        club.telegram.faults.add(
            400, "sendPhoto", description="Bad Request: not enough rights to send photos to the chat"
        )

        await finish(club, group, ann, bob)
        await club.tap_data(ann, group.bot_messages[0], "lgend:1:yes")
        await club.wait(DAY)

    result, news = group.bot_messages[-2:]
    assert result.find_button("Rematch") and "Champion: Ann" in news.text and not (result.photo or news.photo)


async def test_off_in_any_language_is_no_forfeit(club):
    group, (ann,) = await friends(club, 1)
    off = [
        "forfeit off.",
        "Forfeit: None!",
        "strafe aus",
        "ποινή καμία",
        "prenda ninguna",
        "prenda não",
        "фант выкл.",
    ]
    for text in [*off, "forfeit no forfeit please", "forfeit -"]:
        assert "no forfeit now" in (await club.say(ann, f"/league {text}", group))[0].text, text
        await club.wait(5)
    for forfeit in ("no beer", "🍺"):
        assert (await club.say(ann, f"/league forfeit {forfeit}", group))[0].text.endswith(f"now: {forfeit}")


async def test_the_history_promises_nothing_untrue_and_calls_no_computer_a_friend(club):
    (ann,) = await club.people(1, asking="ask")
    assert "in a group or by a link" in (await club.say(ann, "/history"))[0].text
    lobby, *_ = await club.say(ann, "/new")
    table_id = table_of(lobby)
    await club.say(ann, "/addbot easy")
    await club.say(ann, "/deal")
    await win(club, table_id, [ann], "5h")

    assert "Against the computer · 1st of 2" in (await club.say(ann, "/history"))[0].text
