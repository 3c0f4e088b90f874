"""Two people with no group, in the demo's page at a phone's width. SCREENSHOTS=FOLDER saves what they see."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, suppress
from random import Random

from fakeredis import FakeAsyncRedis
from playwright.async_api import TimeoutError as PageTimeout
from playwright.async_api import expect

from tests.sandbox.browser import button, column, go_to, open_page
from tgbot.runtime.worker import Worker
from tgbot.sandbox import Sandbox
from tgbot.sandbox.tapper import sensible_move
from tgbot.settings import Settings

UNPACED = 100_000


@asynccontextmanager
async def running_bot():
    """As the demo runs it, but with seeded deals and no waiting between messages."""
    async with Sandbox(flood_limits=False) as telegram:
        settings = Settings(
            telegram.token, bot_api_url=telegram.url, sends_per_second=UNPACED, chat_sends_per_second=UNPACED
        )
        stopping = asyncio.Event()
        running = asyncio.create_task(Worker(settings, FakeAsyncRedis(), time.time, Random(1)).run(stopping))
        try:
            yield telegram
        finally:
            stopping.set()
            await running


async def test_two_people_with_no_group_play_a_game_and_deal_a_rematch():
    async with running_bot() as telegram, open_page(telegram.url, width=390, height=844) as page:
        people = [telegram.person("Mia"), telegram.person("Ken")]
        mia, ken = (column(page, person.name) for person in people)
        people[0].start()
        await button(mia, "Play with friends").click()
        for label in ("⚙️ Options", "Short game", "‹ Back"):
            await button(mia, label).click()
        await expect(mia).to_contain_text("There is no stock")
        await picture(page, "lobby")
        await button(mia, "Share the link").click()
        await button(mia, "Ken").click()
        await column(page, "Mia and Ken").get_by_role("link").click()
        await expect(ken).to_contain_text("2. Ken")
        await picture(page, "guest")
        await button(ken, "Deal").click()
        await play_to_the_end(telegram, page, people)

        await go_to(page, "Ken")
        await button(ken, "Rematch").click()
        await go_to(page, "Mia")
        await expect(mia).to_contain_text("Ken wants a rematch")
        await button(mia, "Join").scroll_into_view_if_needed()
        await picture(page, "invitation")
        await button(mia, "Join").click()

        for name, chat in (("Mia", mia), ("Ken", ken)):
            await go_to(page, name)
            await expect(chat.get_by_role("button", name="Rematch")).to_have_count(1)
            await expect(chat.get_by_role("button", name="Ready")).to_have_count(1)
            await expect(chat.get_by_role("img", name="Photo")).to_have_count(2)  # the chart and the deal
        await picture(page, "result")
        assert not telegram.calls.refusals


async def play_to_the_end(telegram, page, people):
    """The sandbox says which button is sensible, and the page is where it is clicked."""
    tapped = set()

    def next_taps():
        prompts = ((person, message) for person in people for message in person.chat.bot_messages)
        moves = ((person, sensible_move(message)) for person, message in prompts)
        return [(person, move) for person, move in moves if move and move.data not in tapped]

    def is_over():
        return all(person.chat.find(button="Rematch") for person in people)

    while not is_over():
        await telegram.wait_for(lambda: next_taps() or is_over(), within=30)
        for person, move in next_taps()[:1]:
            await go_to(page, person.name)
            # The page may be a moment behind, or redraw under the click. What was not tapped is tried again.
            with suppress(PageTimeout):
                async with page.expect_response("**/page/tap", timeout=5000) as answered:
                    await button(column(page, person.name), move.text).click(timeout=5000)
                tapped.add((await answered.value).request.post_data_json["button"]["callback_data"])


async def picture(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{name}.png")
