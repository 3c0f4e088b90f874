"""Practice, Play for me, the daily deal and a cup, through the app's socket."""

from tests.bot.cup.cups import begun
from tests.bot.daily_deals import LOST, WON, lay_in_deals, play_daily
from tests.club import table_of
from tgbot.model.league.review import Review, Slip, review_id


async def test_practice_has_its_deal_a_hint_a_line_of_the_rules_and_undo(app_club):
    (ann,) = await app_club.people(1, newcomer=True)
    page = await app_club.page(ann)
    await page.send(**page.button("Practice", page.last("games")))
    await page.until("table")
    assert page.steps[0]["events"][0]["name"] == "deal"

    await page.move("ready")
    board = page.table["board"]
    assert page.table["note"]
    await page.move((await page.press("Hint"))["move"])
    assert page.table["board"] != board
    await page.press("Undo")
    assert page.table["board"] == board


async def test_play_for_me_plays_in_the_order_that_was_tapped(app_club):
    _group, (ann, bob), table = await app_club.game(2)
    await app_club.rig(table, [bob, ann], "5c 9d 9h", "6h 8s Kd")
    page = await app_club.page(ann, table)
    sheet = await page.press("K", await page.press("Play for me"))
    await page.press("At once", sheet)
    assert "K → 6 → 8" in page.table["note"]
    await app_club.move(bob, table, "play 5")
    await page.look()
    assert page.table["board"]["pile"] == ["5c", "Kd"]
    await page.press("Stop")
    assert not page.table["note"]


async def test_a_replay_marks_the_moment_before_a_slip(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [bob, ann], "4d Ah", "4h 4s")
    await app_club.move(bob, table, "play 4")
    await app_club.move(ann, table, "play 4")
    await app_club.move(bob, table, "play A")
    page = await app_club.page(ann)
    assert page.button("Review", await page.ask(type="rewind", table=table))

    slip = Slip(1, "play 4", "play 44", 0, 1)
    review = Review(review_id(table, 1), app_club.now + 60, app_club.now, stage="done", slips=(slip,))
    await app_club.worker.service.run(lambda work: work.add(review))
    (marked,) = (step for step in (await page.until("replay"))["steps"] if step["mark"])
    assert (marked["mark"], marked["board"]["pile"]) == ("Better: 4 4", ["4d"])


async def test_the_daily_deal_shows_a_friends_game_only_to_those_who_have_finished(app_club):
    await lay_in_deals(app_club, 1)
    ann, bob = people = await app_club.people(2)
    await app_club.say(ann, "/daily", group := await app_club.group(people))
    await app_club.say(bob, "/daily", group)
    bobs, page = await play_daily(app_club, bob, "easy"), await app_club.page(ann)
    await page.send(**page.rows("open")[0]["request"])
    mine = await page.until("table")
    await page.move("ready")
    assert not page.button("Hint") and not page.button("Undo")
    for hidden in (bobs, f"daily-2027-01-11-{bob.id}", "daily-2027-01-11-0", "daily-9999-12-31-0"):
        assert (await page.ask(type="rewind", table=hidden))["type"] == "games"

    await play_daily(app_club, ann, table_id=mine["id"])
    await page.send(type="daily")
    assert (await page.until("table"))["result"]["lines"][1] == f"🤖 Hard, in your seat: {WON}"
    assert "Daily deal, 11 Jan" in page.button("Share")["text"]
    section, month = (await page.press("Standings"))["sections"]
    assert [each["note"] for each in month["places"]] == ["2 points", "1 point"]
    theirs = next(each for each in section["places"] if each["name"] == "Bob")
    assert theirs["note"] == LOST
    assert (await page.ask(**theirs["request"]))["people"][0]["name"] == "Bob"


async def test_a_daily_deal_played_in_the_app_leaves_only_its_result_in_the_chat(app_club):
    await lay_in_deals(app_club, 1)
    (ann,) = await app_club.people(1)
    page, before = await app_club.page(ann), len(ann.chat.messages)
    await page.send(**page.rows("open")[0]["request"])
    table = await page.until("table")
    await page.look(visible=True)
    await play_daily(app_club, ann, table_id=table["id"])
    await page.close()
    await app_club.settle()

    (result,) = ann.chat.messages[before:]
    assert f"You: {WON}" in result.text and f"Hard, in your seat: {WON}" in result.text


async def test_a_cups_game_ends_with_the_standings_and_leads_to_the_next_round(app_club):
    event = await begun(app_club, 4)
    page = await app_club.page(event.people[0], (await event.tables())[0].id)
    await event.play_round()
    await page.look()
    assert not page.button("Rematch")
    sheet = await page.press("Standings")
    assert "round 2 of 3" in sheet["title"]
    assert [(each["name"], each["is_mine"]) for each in sheet["sections"][0]["places"][:2]] == [
        ("Ann", True),
        ("Bob", False),
    ]
    await page.send(**page.button("Next game"))
    assert "round 2" in (await page.until("table"))["title"]


async def test_a_game_at_a_set_time_has_its_call_answered_in_the_app(app_club):
    ann, bob = people = await app_club.people(2, zone="UTC+00:00")
    table = table_of(await app_club.lobby(await app_club.group(people), people, "live 13:00"))
    pages = [await app_club.page(person, table) for person in (bob, ann)]
    assert pages[0].table["status"] == "The deal is at 13:00"
    await app_club.wait_until("2027-01-11 12:59")
    for page in pages:
        await page.look()
        await page.press("I am here")
    await app_club.wait(90)
    await pages[0].look()
    assert pages[0].steps[0]["events"][0]["name"] == "deal"
