import html
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect
from telegram import Bot, InputMediaPhoto

from tests.sandbox.browser import button, column, go_to, open_page
from tests.sandbox.clients import LOBBY_KEYS, link_button, lobby_bot, png
from tgbot.sandbox import Sandbox

expect.set_options(timeout=15_000)


async def test_playing_through_the_page(tg, ann, bob):
    club = tg.group("Friday Club", ann, bob)
    async with lobby_bot(tg), open_page(tg.url) as page:
        group = column(page, "Friday Club")
        await button(group, "Add Shithead to the group").click()
        await button(group, "Commands").click()
        await group.get_by_text("Open a table").click()
        await expect(button(group, "Join")).to_have_css("background-color", "rgb(47, 154, 72)")
        assert club.messages[1].text == "/new@shithead_bot"
        await expect(group.get_by_title("Sent silently")).to_have_count(1)

        await button(group, "Join").click()
        await expect(group.get_by_role("status")).to_have_text("Seated")
        await expect(column(page, "Ann").get_by_title("Sent with a sound")).to_have_count(1)
        await button(group, "Peek").click()
        await expect(group.get_by_role("alertdialog")).to_contain_text("4♦ 10♥")
        await button(group, "OK").click()

        await button(group, "Bob").click()
        await button(group, "Join").click()
        await expect(column(page, "Bob")).to_contain_text("Welcome join")
        await group.get_by_label("Message").fill("hello")
        await page.keyboard.press("Enter")
        said = await tg.wait_for(lambda: [message for message in club.messages if message.text == "hello"])
        assert said[0].author == "Bob"

        await page.get_by_text("More", exact=True).click()
        await page.get_by_label("New player's name").fill("Ελένη")
        await page.get_by_label("New player's language").select_option("el")
        await button(page, "Add player").click()
        await expect(column(page, "Ελένη").get_by_text("I deal cards.")).to_be_visible()
        await button(column(page, "Ελένη"), "Start").click()
        await expect(column(page, "Ελένη")).to_contain_text("Welcome")
    assert club.members[-1].user["language_code"] == "el"


async def test_rendering_and_live_updates(tg, bot, club, ann):
    name = "<img src=x><b>>_<"
    tg.person(name).join(club)
    for number in range(40):
        last = await bot.send_message(ann.id, f"line {number}")
    async with open_page(tg.url) as page:
        chat, group = column(page, "Ann"), column(page, "Friday Club")
        await expect(chat.get_by_text("line 39")).to_be_in_viewport()
        await bot.send_message(ann.id, "follows\n\n\n\nthe end")
        await expect(chat.get_by_text("the end")).to_be_in_viewport(ratio=1)

        await chat.get_by_label("Message").fill("half a thou")
        await chat.locator(".scroller").evaluate("node => { node.scrollTop = 100 }")
        await last.edit_text("changed")
        await bot.send_message(ann.id, "newer")
        await expect(chat).to_contain_text("newer")
        await expect(chat).not_to_contain_text("line 39")
        assert await chat.locator(".scroller").evaluate("node => node.scrollTop") == 100
        await expect(chat.get_by_label("Message")).to_have_value("half a thou")
        await expect(chat.get_by_label("Message")).to_be_focused()
        await last.delete()
        await expect(chat).not_to_contain_text("changed")

        await bot.send_message(club.id, f"🔥 <b>a <i>{html.escape(name)}</i></b> z", parse_mode="HTML")
        await expect(group.locator("b > i")).to_have_text(name)
        await expect(page.locator("img")).to_have_count(0)

        await bot.send_photo(club.id, png(300, 160))
        await expect(group.get_by_alt_text("Photo")).to_have_js_property("naturalWidth", 300)
        await bot.send_document(club.id, b"moves", filename="game 1.txt")
        async with page.expect_download() as started:
            await group.get_by_text("game 1.txt").click()
        download = await started.value
        assert (download.suggested_filename, (await download.path()).read_bytes()) == ("game 1.txt", b"moves")


async def test_passing_links(tg, api, ann, bob):
    club, start = tg.group("Friday Club", ann), "https://t.me/shithead_bot?start=t-1"
    share = "https://t.me/share/url?" + urlencode({"url": start, "text": "Join me"})
    await api.send(ann.chat, reply_markup=link_button("Share", share))
    await api.send(ann.chat, reply_markup=link_button("Add", "https://t.me/shithead_bot?startgroup=r"))
    async with open_page(tg.url) as page:
        chat = column(page, "Ann")
        await button(chat, "Share").click()
        await button(chat.get_by_role("alertdialog"), "Bob").click()
        await expect(button(column(page, "Ann and Bob"), "Bob")).to_have_attribute("aria-pressed", "true")
        await column(page, "Ann and Bob").get_by_role("link", name=start).click()
        await expect(column(page, "Bob")).to_contain_text("/start t-1")

        await button(chat, "Add").click()
        await button(chat.get_by_role("alertdialog"), "Friday Club").click()
        await expect(column(page, "Friday Club")).to_contain_text("/start@shithead_bot r")

        await page.get_by_text("More", exact=True).click()
        await page.get_by_label("New player's name").fill("Cat")
        await page.get_by_label("In the group").uncheck()
        await button(page, "Add player").click()
        await expect(column(page, "Cat")).to_be_visible()
    assert club.has_bot
    assert club.members == [ann]


async def test_pins_tags_replies_deletions_and_photo_prompts(tg, bot, club, ann, bob):
    board = await bot.send_message(club.id, "The board")
    bob.say("hello", club)
    prompt = await bot.send_photo(ann.id, png(300), caption="Your turn", reply_markup=LOBBY_KEYS)
    async with open_page(tg.url) as page:
        chat, group = column(page, "Ann"), column(page, "Friday Club")
        await button(group, "Make bot admin").click()
        await tg.wait_for(lambda: club.bot_is_admin)
        await board.pin()
        await bot.set_chat_member_tag(club.id, bob.id, "loser")
        await expect(group.get_by_role("button", name="Pinned message")).to_contain_text("The board")
        await expect(group.locator(".tag")).to_have_text("loser")
        await board.unpin()
        await expect(group.get_by_role("button", name="Pinned message")).to_have_count(0)

        await button(chat, "Reply").click()
        await page.keyboard.type("ha\n")
        await expect(chat.locator(".quote")).to_have_text("Your turn")
        assert ann.chat.messages[-1].update["message"]["reply_to_message"]["message_id"] == prompt.id

        await prompt.edit_media(InputMediaPhoto(png(200), "Again"), reply_markup=LOBBY_KEYS)
        await expect(chat.get_by_alt_text("Photo")).to_have_js_property("naturalWidth", 200)
        await expect(button(chat, "Join")).to_be_enabled()
        await prompt.delete()
        await expect(chat.get_by_alt_text("Photo")).to_have_count(0)
        await page.get_by_text("More", exact=True).click()
        await page.get_by_label("Show deleted").check()
        await expect(chat.get_by_alt_text("Photo")).to_have_count(1)
        await expect(button(chat, "Join")).to_be_disabled()


async def test_finding_each_chat_on_a_laptop_and_on_a_phone(tg, club, ann, bob):
    tg.group("Cousins", ann, tg.person("Cleo"))
    async with open_page(tg.url, width=1280) as page:
        for title in ("Friday Club", "Ann", "Bob", "Cleo"):
            await expect(column(page, title)).to_be_in_viewport(ratio=1)
        await expect(button(page, "1 hour")).to_have_count(0)

        await page.set_viewport_size({"width": 390, "height": 800})
        for title in ("Cleo", "Friday Club", "Cousins"):
            await go_to(page, title)
            await expect(column(page, title)).to_be_in_viewport(ratio=1)
        await button(column(page, "Cousins"), "Cleo").click()
        await page.reload()
        await expect(button(column(page, "Cousins"), "Cleo")).to_have_attribute("aria-pressed", "true")


async def test_an_edit_under_a_finger_does_not_swallow_the_tap(tg, bot, club):
    lobby = await bot.send_message(club.id, "Who is in?", reply_markup=LOBBY_KEYS)
    async with open_page(tg.url) as page:
        await button(page, "Join").hover()
        await page.clock.set_fixed_time(1_800_000_000)  # the page waits for a finger only so long
        await page.mouse.down()
        async with page.expect_response("**/page/state*") as news:
            await lobby.edit_text("Who else?", reply_markup=LOBBY_KEYS)
        await (await news.value).finished()
        async with page.expect_request("**/page/tap"):
            await page.mouse.up()
        await expect(column(page, "Friday Club")).to_contain_text("Who else?")


async def test_skipping_ahead_to_a_night_and_to_the_next_message(clock):
    clock.time = 1_800_000_000  # a Friday, 08:00 UTC
    stopped_early = []

    async def skip(seconds, until):
        clock.time += seconds
        times = (f'<tg-time unix="1800000000" format="{style}">then</tg-time>' for style in ("dt", "r"))
        await bot.send_message(ken.id, " was ".join(times), parse_mode="HTML")
        stopped_early.append(until())

    async with Sandbox(clock, skip=skip) as tg, Bot(tg.token, base_url=f"{tg.url}/bot") as bot:
        ken = tg.person("Ken", started=True, zone="Asia/Tokyo")
        tg.person("Lea", zone="Pacific/Noumea")
        tg.person("Max", zone="Nowhere/Known")
        async with open_page(tg.url) as page:
            await button(page, "1 hour").click()
            await expect(column(page, "Ken").locator(".stamp")).to_contain_text("18:00")
            await expect(column(page, "Lea").get_by_title("Their local time")).to_contain_text("Fri · Noumea")
            await expect(column(page, "Ken")).to_contain_text("15 Jan, 17:00 was 1 hour ago")
            clock.time += 3 * 3600
            await button(page, "to next message").click()
            await expect(column(page, "Ken")).to_contain_text("Saturday 16 January")
            await expect(column(page, "Ken")).not_to_contain_text("1 hour ago")
            await expect(column(page, "Lea")).to_contain_text("🌙 23:0")
            await expect(column(page, "Ken")).not_to_contain_text("🌙")
            await expect(button(page, "1 hour")).to_be_enabled()
    assert stopped_early == [False, True]


@pytest.mark.parametrize(
    ("action", "body", "reason"),
    [
        ("players", {"name": "  ", "language": "en"}, "1 to 64 characters"),
        ("say", {"person": 1, "chat": 1, "text": "hi"}, "No such person"),
        ("skip", {"seconds": -1}, "Expected `int` >= 1"),
        ("skip", {"seconds": 60}, "cannot be moved"),
        ("tap", {}, "missing required field"),
    ],
)
async def test_bad_input_is_explained(tg, http, action, body, reason):
    response = await http.post(f"{tg.url}/page/{action}", json=body)
    assert response.status == 400
    assert reason in await response.text()


async def test_other_sites_cannot_act(tg, http):
    url, body = f"{tg.url}/page/players", '{"name": "Eve", "language": "en"}'
    foreign = {"Origin": "http://site.invalid", "Content-Type": "application/json"}
    assert (await http.post(url, data=body, headers=foreign)).status == 403
    assert (await http.post(url, data=body)).status == 415
    assert (await http.get(f"{tg.url}/page/state", headers={"Host": "site.invalid"})).status == 403
    assert tg.people == []
