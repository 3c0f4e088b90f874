"""The demo as a process, and its page in a browser. SCREENSHOT=FILE saves the README's picture."""

import asyncio
import os
import re
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.sandbox.browser import button, column, open_page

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


async def test_friends_start_a_game_in_the_browser():
    demo = await asyncio.create_subprocess_exec(*DEMO, "--port", "0", stdout=subprocess.PIPE)
    try:
        url = re.search(r"http://[\d.:]+", (await demo.stdout.readline()).decode())[0]
        async with open_page(url, width=1500, height=900) as page:
            await start_a_game(page)
            for _ in range(9 if "SCREENSHOT" in os.environ else 1):
                await make_a_move(page)
            await expect(column(page, "Friday Club")).to_contain_text(" played ", timeout=30_000)
            if "SCREENSHOT" in os.environ:
                await asyncio.sleep(8)  # for the group's log to catch up
                await page.screenshot(path=os.environ["SCREENSHOT"])
    finally:
        demo.terminate()
    assert await demo.wait() == 0


async def start_a_game(page):
    group = column(page, "Friday Club")
    for name, label in zip(FRIENDS, ("New game", "Join", "Join"), strict=True):
        await button(group, name).click()
        await button(group, label).click()
        chat = column(page, name)
        await expect(chat).to_contain_text("What time is it", timeout=30_000)
        await chat.get_by_label("Message").fill({"Mia": "London", "Nikos": "Athens", "Ken": "Tokyo"}[name])
        await page.keyboard.press("Enter")
        await expect(chat).to_contain_text("Time zone", timeout=30_000)
    await button(group, "Deal").click()
    for name in FRIENDS:
        await button(column(page, name), "Ready").click()


async def make_a_move(page):
    prompt = page.locator(".message").filter(has_text="Your turn in").last
    await prompt.wait_for()
    before = await prompt.inner_text()
    await prompt.get_by_role("button").first.click()
    await expect(prompt).not_to_have_text(before, use_inner_text=True, timeout=30_000)
