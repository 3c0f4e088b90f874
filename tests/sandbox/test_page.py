import html

import pytest
from playwright.async_api import expect

from tests.sandbox.browser import button, column, open_page
from tests.sandbox.clients import lobby_bot, png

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


@pytest.mark.parametrize(
    ("action", "body", "reason"),
    [
        ("players", {"name": "  ", "language": "en"}, "1 to 64 characters"),
        ("say", {"person": 1, "chat": 1, "text": "hi"}, "No such person"),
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
