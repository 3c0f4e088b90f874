"""The demo as a process, and its page in a browser. SCREENSHOT=FILE saves the README's picture."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.app.browser import CORNER
from tests.sandbox.browser import button, column, go_to, open_page

DEMO = [sys.executable, "-m", "tgbot", "demo"]
PATIENCE = 30_000  # milliseconds


@pytest.mark.parametrize("path", [os.environ["PATH"], ""], ids=["real Redis", "no Redis installed"])
def test_autoplay_prints_a_whole_game(path):
    run = subprocess.run(
        [*DEMO, "--autoplay"], env={**os.environ, "PATH": path}, capture_output=True, text=True, timeout=150
    )

    assert run.returncode == 0, run.stderr
    assert re.search(r"The cards are dealt.* played .*🏆 \w+ wins!", run.stdout, re.DOTALL)
    assert "ERROR" not in run.stderr


@asynccontextmanager
async def open_demo(env=None, **options):
    demo = await asyncio.create_subprocess_exec(*DEMO, "--port", "0", stdout=subprocess.PIPE, env=env)
    try:
        url = re.search(r"http://[\d.:]+", (await demo.stdout.readline()).decode())[0]
        async with open_page(url, reduced_motion="reduce", **options) as page:
            page.set_default_timeout(PATIENCE)
            yield page
    finally:
        demo.terminate()
    assert await demo.wait() == 0


async def cards_fit(app):
    """Waits for the visitor's turn."""
    await app.locator(".fits, .moves .primary").first.wait_for()
    return await app.locator(".fits").count() > 0


async def take_a_turn(app):
    """With the lowest card that fits, if one does."""
    if await cards_fit(app):
        await app.locator(".fits").first.click(position=CORNER)
    tapped = await app.locator(".moves .primary").element_handle()
    await tapped.click(delay=400)  # a button that has just appeared ignores a tap
    await tapped.wait_for_element_state("hidden")


async def test_a_visitor_with_a_phone_and_no_redis_sees_a_day_go_by_and_friends_join_a_cup():
    async with open_demo({**os.environ, "PATH": ""}, width=390, height=800) as page:
        await button(page.frame_locator("iframe"), "Ready").wait_for()
        await button(page, "Close the app").click()
        await go_to(page, "Friday Club")
        await column(page, "Friday Club").get_by_label("Message", exact=True).fill("/cup")
        await page.keyboard.press("Enter")
        await button(page, "1 hour").click()
        four_are_in = re.compile(r"Cup: who is in.*4\. ", re.DOTALL)
        await expect(column(page, "Friday Club")).to_contain_text(four_are_in, timeout=PATIENCE)
        await button(page, "1 day").click()
        await expect(column(page, "Friday Club")).to_contain_text("out of time", timeout=PATIENCE)


async def test_a_visitor_plays_at_the_table_through_a_restart_and_the_group_sees_it():
    picture = os.environ.get("SCREENSHOT")
    async with open_demo(width=1800, height=820, device_scale_factor=1.5 if picture else 1) as page:
        app = page.frame_locator("iframe")
        await take_a_turn(app)  # Ready
        await page.get_by_text("More").click()
        async with page.expect_websocket():
            await button(page, "Restart the bot").click()
        for _ in range(3 if picture else 1):
            await take_a_turn(app)
        await expect(column(page, "Friday Club")).to_contain_text(
            re.compile("Mia (played|picked)"), timeout=PATIENCE
        )
        if picture:
            while not await cards_fit(app):
                await take_a_turn(app)
            await asyncio.sleep(4)  # for the group's log to catch up
            last = await column(page, "Nikos").bounding_box()
            width = last["x"] + last["width"] + 8
            await page.screenshot(path=picture, clip={"x": 0, "y": 57, "width": width, "height": 763})
