"""The app in Chromium. SCREENSHOTS=FOLDER saves what is looked at."""

import os
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from tests.app.pages import open_app_club
from tests.sandbox.browser import open_page
from tgbot.sandbox.page.launching import launch_url

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
CORNER = {"x": 9, "y": 14}  # the next card lies on the rest
_launches = count()  # an address that differs only after its # would not load


@asynccontextmanager
async def club_and_phone(public_url="http://127.0.0.1:1", width=390, height=720, **options):
    async with (
        open_app_club(public_url=public_url) as club,
        open_page("about:blank", width=width, height=height, **options) as page,
    ):
        yield club, page


async def launch(page, club, person, query="", dark=False):
    url = f"{club.url}?{query}&launch={next(_launches)}"
    await page.goto(launch_url(url, person, club.telegram.token, club.now, dark=dark))
    await page.locator("main > *").wait_for()


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def tap(page, name):
    await key(page, name).click(position=CORNER)


async def drag(page, card, target):
    await card.hover(position=CORNER)
    await page.mouse.down()
    box = await target.bounding_box()
    await page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
    await page.mouse.up()


async def look_at(page, name):
    """Once it has come to rest, axe must find nothing, and nothing may be wider than the screen."""
    await page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    if folder := os.environ.get("SCREENSHOTS"):
        await page.screenshot(path=f"{folder}/{name}.png")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    faults = [(each["id"], node["html"]) for each in found["violations"] for node in each["nodes"]]
    assert not faults, f"{name}: {faults}"
    assert await page.evaluate("document.querySelector('main').scrollWidth <= innerWidth"), name
