"""Headless Chromium for tests of the sandbox's page."""

import contextlib
import os
import shutil

from playwright.async_api import async_playwright

LOOPBACK = "http://127.0.0.1:"
_OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    chosen = os.environ.get("CHROMIUM")
    for name in [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome"]:
        if path := shutil.which(name):
            return path
    raise RuntimeError("The page's tests need Chromium: install it, or set CHROMIUM to its executable")


@contextlib.asynccontextmanager
async def open_page(url, *, width=1440, height=860, faked=(), **options):
    """A Playwright page on `url`. Fails on a script error, or on a request to any other machine.

    `faked` are addresses that the test answers itself. No name resolves, so none of them is reached.
    """
    problems = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE_FLAGS)
        try:
            page = await browser.new_page(viewport={"width": width, "height": height}, **options)
            page.set_default_timeout(15_000)
            page.on("pageerror", problems.append)
            page.on(
                "request",
                lambda request: request.url.startswith((LOOPBACK, *faked)) or problems.append(request.url),
            )
            await page.goto(url)
            yield page
        finally:
            await browser.close()
    assert not problems, problems


def column(page, title):
    """The column of the group or person with this name."""
    return page.get_by_role("region", name=title, exact=True)


def button(scope, label):
    """The last button with this label, which in a chat is the newest."""
    return scope.get_by_role("button", name=label, exact=True).last


async def go_to(page, title):
    """Bring a chat into view by its chip."""
    await page.get_by_role("navigation", name="Chats").get_by_text(title, exact=True).click()
