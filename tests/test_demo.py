"""The demo as a process, and its page in a browser. SCREENSHOT=FILE saves the README's picture."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.sandbox.browser import button, column, go_to, open_page

DEMO = [sys.executable, "-m", "tgbot", "demo"]
FRIENDS = ("Mia", "Nikos", "Ken")


@pytest.mark.parametrize("path", [os.environ["PATH"], ""], ids=["real Redis", "no Redis installed"])
def test_autoplay_prints_a_whole_game(path):
    run = subprocess.run(
        [*DEMO, "--autoplay"], env={**os.environ, "PATH": path}, capture_output=True, text=True, timeout=150
    )

    assert run.returncode == 0, run.stderr
    assert re.search(r"The cards are dealt.* played .*🏆 \w+ wins!", run.stdout, re.DOTALL)
    assert "ERROR" not in run.stderr


@asynccontextmanager
async def open_demo(env=None, **size):
    demo = await asyncio.create_subprocess_exec(*DEMO, "--port", "0", stdout=subprocess.PIPE, env=env)
    try:
        url = re.search(r"http://[\d.:]+", (await demo.stdout.readline()).decode())[0]
        async with open_page(url, **size) as page:
            yield page
    finally:
        demo.terminate()
    assert await demo.wait() == 0


async def test_a_visitor_with_a_phone_and_no_redis_sees_a_day_go_by():
    async with open_demo({**os.environ, "PATH": ""}, width=390, height=800) as page:
        await go_to(page, "Cousins")
        group = column(page, "Cousins")
        await expect(group.get_by_role("button", name="Pinned message")).to_be_visible()
        await button(page, "1 day").click()
        await expect(group).to_contain_text("out of time", timeout=30_000)


async def test_friends_start_a_game_in_the_browser():
    async with open_demo(width=1440, height=860) as page:
        await start_a_game(page)
        for _ in range(9 if "SCREENSHOT" in os.environ else 1):
            await make_a_move(page)
        await expect(column(page, "Friday Club")).to_contain_text(" played ", timeout=30_000)
        if "SCREENSHOT" in os.environ:
            for _ in range(2):  # until it is night in Tokyo
                await button(page, "1 hour").click()
            await expect(column(page, "Ken")).to_contain_text("🌙 23:")
            await asyncio.sleep(5)  # for the last answer to a tap to fade
            await page.screenshot(path=os.environ["SCREENSHOT"])


async def start_a_game(page):
    group, ken = column(page, "Friday Club"), column(page, "Ken")
    for name, label in zip(FRIENDS, ("New game", "Join", "Join"), strict=True):
        await button(group, name).click()
        await button(group, label).click()
    await expect(ken).to_contain_text("keeps your nights quiet", timeout=30_000)
    await ken.get_by_label("Message").fill("Tokyo")
    await page.keyboard.press("Enter")
    await expect(ken).to_contain_text("Time zone", timeout=30_000)
    await button(group, "Mia").click()
    await button(group, "Deal").click()
    for name in FRIENDS:
        await button(column(page, name), "Ready").click()


async def make_a_move(page):
    prompt = page.locator(".message").filter(has_text="Your turn in Friday Club").last
    await prompt.wait_for()
    node = await prompt.element_handle()
    await prompt.get_by_role("button").first.click()
    await node.wait_for_element_state("hidden", timeout=30_000)
