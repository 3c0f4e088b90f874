"""The page in Chromium, against the app's server."""

from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.app.browser import NODE_MODULES, club_and_phone, drag, key, launch, look_at, tap
from tests.app.pages import PUBLIC_URL, serving
from tests.club import NAMES

TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
expect.set_options(timeout=15_000)


async def moves(club, table):
    return [entry.move for entry in await club.journal(table) if entry.move]


async def tab_to(page, selector):
    for _ in range(8):
        await page.keyboard.press("Tab")
        if await page.locator(f"{selector}:focus").count():
            return
    raise AssertionError(f"Tab does not lead to {selector}")


async def test_a_game_by_tap_and_drag_from_the_swap_to_the_replay():
    async with club_and_phone() as (club, page):
        _group, (ann, bob), table = await club.game(2, "live")
        await launch(page, club, ann, f"table={table}")
        await key(page, "Ready").wait_for()
        await look_at(page, "swap")
        hand, up = (page.locator(f".near .{zone} button") for zone in ("hand", "up"))
        for swap in (lambda: drag(page, hand.last, up.first), up.first.click):
            name = await hand.last.get_attribute("aria-label")
            await hand.last.click()
            await swap()
            await expect(up.and_(key(page, name))).to_have_attribute("aria-disabled", "false")

        await club.rig(table, [ann, bob], "4h 9s 9d / Th / As", "5c Jd Qd / Ah / 6s", pile="5h")
        await launch(page, club, ann, f"table={table}")
        other, before, pile = await club.page(bob, table), await moves(club, table), page.locator(".pile")
        await expect(key(page, "4 of hearts")).to_have_attribute("aria-disabled", "true")
        await drag(page, key(page, "9 of diamonds"), page.locator(".words"))  # a slip of the finger
        await tap(page, "9 of spades")
        await look_at(page, "turn")
        assert await moves(club, table) == before

        await key(page, "Play 9 9").click()
        await expect(page.get_by_text("Waiting for Bob")).to_be_visible()
        await other.ask(type="say", table=table, text="<img src=x> ha")
        await expect(page.locator(".bubble")).to_have_text("<img src=x> ha")
        await other.move("play J")
        await key(page, "Pick up 4 cards").click(delay=400)
        await expect(hand).to_have_count(5)
        await other.move("play 5")
        await expect(key(page, "jack of diamonds")).to_have_attribute("aria-disabled", "false")
        await drag(page, key(page, "jack of diamonds"), pile)
        await expect(page.get_by_text("Waiting for Bob")).to_be_visible()
        assert (await moves(club, table))[len(before) :] == [
            "play 99",
            "play J",
            "pickup",
            "play 5",
            "play J",
        ]

        await club.rig(table, [ann, bob], " / Th / As", "5c Jd / Ah / 6s", pile="5h")
        await launch(page, club, ann, f"table={table}")
        await drag(page, key(page, "10 of hearts"), pile)
        await expect(key(page, "face-down card")).to_have_attribute("aria-disabled", "false")
        await drag(page, key(page, "face-down card"), pile)
        await expect(page.get_by_role("heading", name="You won!")).to_be_visible()
        await look_at(page, "result")


async def test_forty_cards_and_eight_seats_by_keyboard_on_a_small_dark_still_screen():
    async with club_and_phone(width=320, height=568, reduced_motion="reduce") as (club, page):
        people = await club.people([*NAMES[:7], "<i>Maximiliane-Josephine"], asking="ask")
        table = await club.deal(await club.group(people), people, "live")
        forty = " ".join(rank + suit for rank in "23456789TJ" for suit in "hdsc")
        await club.rig(table, people, f"{forty} / Kh As Qd / 3h", *["5c 9h / Qh Qs 2d / 6h"] * 7, pile="8s")
        await launch(page, club, people[0], f"table={table}", dark=True)
        await expect(page.locator("html")).to_have_class("dark")
        await look_at(page, "crowded")
        covered = await page.locator(".near .hand button").evaluate_all(
            """(cards) => cards.filter((card) => {
                const { x, y } = card.getBoundingClientRect();
                return document.elementFromPoint(x + 12, y + 14) !== card;
            }).length"""
        )
        assert not covered

        await tab_to(page, ".card")
        for name in ("ArrowUp", "ArrowLeft", "Enter"):  # to the face-up cards, and back to the hand's last
            await page.keyboard.press(name)
        await tab_to(page, ".moves button")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("log")).to_contain_text("You played J")
        assert not await page.evaluate("document.getAnimations().length")


async def test_my_games_lead_to_a_replay_and_to_play_for_me():
    async with club_and_phone(reduced_motion="reduce") as (club, page):
        group, (ann, bob), first = await club.game(2)
        await club.rig(first, [ann, bob], "4h Kd", "5c 9d / Ah / 6s")
        for person, move in ((ann, "play 4"), (bob, "play 5"), (ann, "play K")):
            await club.move(person, first, move)
        second = await club.deal(group, [ann, bob])
        await club.rig(second, [bob, ann], "5c 9d Th Ts", "4h 8s Kd / Ah / 6s")
        for _ in range(2):
            await club.move(bob, second, "play T")
        await (await club.page(bob, second)).ask(type="say", table=second, text="Ha")
        await launch(page, club, ann)
        await look_at(page, "games")

        await page.get_by_role("button", name="You won!").click()
        await expect(page.get_by_role("img", name="6 of spades")).to_be_visible()
        await key(page, "Next move").click()
        await look_at(page, "replay")
        await key(page, "Your games").click()
        tools = await page.context.new_cdp_session(page)
        await tools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        await page.get_by_role("button", name="Waiting for Bob").click()
        await expect(page.locator(".caption")).to_contain_text("Bob played 10")
        await key(page, "Skip to now").click()
        await expect(page.locator(".caption")).to_contain_text("Bob: Ha")
        await tools.send("Animation.setPlaybackRate", {"playbackRate": 1})
        for label in ("More", "⏩ Play for me", "K"):
            await key(page, label).click()
        await expect(page.get_by_role("dialog")).to_contain_text("K → ")
        await look_at(page, "plan")


async def test_it_works_without_telegrams_script_and_with_it_and_comes_back_after_a_restart():
    async with club_and_phone(PUBLIC_URL, faked=[TELEGRAMS_SCRIPT], reduced_motion="reduce") as (club, page):
        _group, (ann, bob), table = await club.game(2, "live")
        await club.rig(table, [bob, ann], "5c 9d", "4h Kd")
        await page.route(TELEGRAMS_SCRIPT, lambda route: route.abort())
        await page.goto(club.url)
        await expect(page.get_by_role("main")).to_contain_text("I cannot tell who you are")
        await launch(page, club, ann, f"tgWebAppStartParam=table-{table}")
        await expect(page.get_by_text("Waiting for Bob")).to_be_visible()

        await club.stop_serving()
        await club.restart()
        await expect(page.get_by_text("Connecting…")).to_be_visible()
        await club.move(bob, table, "play 5")
        async with serving(club.worker, urlsplit(club.url).port):
            await expect(key(page, "king of diamonds")).to_have_attribute("aria-disabled", "false")
            await expect(page.get_by_role("log")).to_contain_text("Bob played 5")

            script = NODE_MODULES / "@twa-dev/sdk/dist/telegram-web-apps.js"
            copy = f"var exports = {{}};{script.read_text()}"
            await page.route(TELEGRAMS_SCRIPT, lambda route: route.fulfill(body=copy))
            await page.add_init_script(
                "told = []; TelegramWebviewProxy = {postEvent: (name) => told.push(name)}"
            )
            await launch(page, club, ann, f"table={table}")
            await page.wait_for_function("() => told.includes('web_app_setup_swipe_behavior')")
            await page.evaluate("Telegram.WebView.receiveEvent('back_button_pressed')")
            await expect(page.get_by_role("heading", name="Your games")).to_be_visible()
