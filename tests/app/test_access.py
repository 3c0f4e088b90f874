"""Who gets what from the app's server, and its limits."""

import gzip
import re

import pytest
from aiohttp import WSServerHandshakeError

from tests.app.pages import UNHURRIED, open_app_club
from tests.club import DAY, MINUTE
from tgbot.app import visitors
from tgbot.app.launch import LAUNCH_LIFE
from tgbot.app.visitors import Limits, Visitor
from tgbot.sandbox.page.launching import launch_data
from tgbot.wording.language import language


async def test_the_first_load_is_under_50_kb_and_its_policy_is_strict(app_club):
    async def fetch(path):
        async with app_club.client.get(app_club.url + path, auto_decompress=False) as response:
            return await response.read(), response.headers

    html, headers = await fetch("")
    files = [
        await fetch(path) for path in set(re.findall(r'"(static/[^"]+)"', gzip.decompress(html).decode()))
    ]
    assert len(html) + sum(len(body) for body, _ in files) < 37_000  # Telegram's own script has 13 KB
    assert all("immutable" in each["Cache-Control"] for _, each in files)
    assert headers["Cache-Control"] == "no-store"
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize("fault", ["altered", "old", "missing"])
async def test_bad_launch_data_gets_only_a_goodbye(app_club, fault):
    _group, (ann, _bob), table = await app_club.game(2)
    launch = launch_data(ann, app_club.telegram.token, app_club.now - (3 * DAY if fault == "old" else 0))
    page = await app_club.connect()
    if fault != "missing":
        await page.send(type="hello", launch=launch.replace("Ann", "Eve") if fault == "altered" else launch)
    await page.send(type="open", table=table)
    await page.until()
    assert [frame["type"] for frame in page.frames] == ["goodbye"]


async def test_an_open_page_ends_with_its_launch_data(app_club):
    page = await app_club.page(*await app_club.people(1))
    app_club.now += LAUNCH_LIFE
    assert "too long" in (await page.look())["text"]


async def test_a_member_watches_until_they_are_banned(app_club):
    group, _people, table = await app_club.game(2)
    member, stranger = app_club.telegram.person("Cleo"), app_club.telegram.person("Dan")
    member.join(group)
    page, outside = await app_club.page(member, table), await app_club.page(stranger, table)
    assert (page.table["me"], page.table["choices"]) == (None, [])
    assert {card for seat in page.table["board"]["seats"] for card in seat["hand"] + seat["up"]} == {"?"}
    assert (await page.press("Rules"))["sections"]
    assert (await page.ask(type="rewind", table=table))["type"] == "games"
    assert [frame["type"] for frame in outside.frames] == ["welcome", "answer", "games"]
    assert outside.raw == (await app_club.page(stranger, "nosuchtable")).raw

    await page.ask(type="open", table=table)
    group.ban(member)
    await app_club.wait(5 * MINUTE)
    await page.look()
    assert await page.until("games")
    app_club.telegram.calls.refusals.clear()


async def test_a_private_bot_serves_only_its_groups_people():
    async with open_app_club() as club:
        allowed = club.telegram.group("Ours", *(people := await club.people(2)))
        allowed.add_bot()
        await club.settle()
        table = await club.deal(allowed, people)
        member, stranger = club.telegram.person("Cleo"), club.telegram.person("Dan")
        member.join(allowed)
        club.settings["allowed_chats"] = frozenset([allowed.id])
        async with club.another_worker() as url:
            for person in (people[0], member):
                assert (await club.page(person, table, url=url)).table["id"] == table
            for place in (None, table):
                frames = (await club.page(stranger, place, url=url)).frames
                assert "private" in frames[-1]["text"]
                assert {frame["type"] for frame in frames} <= {"welcome", "answer", "goodbye"}
        club.telegram.calls.refusals.clear()


async def test_forgetting_closes_an_open_page(app_club):
    _group, (ann, _bob), table = await app_club.game(2)
    page = await app_club.page(ann, table)
    (question,) = await app_club.say(ann, "/forget")
    await app_club.tap(ann, question, question.buttons[0][0])
    assert "forgotten" in (await page.until("goodbye"))["text"]
    assert await app_club.worker.service.read(lambda work: work.player(ann.id)) is None


async def test_bad_requests_are_refused_and_change_nothing(app_club):
    _group, (ann, _bob), table = await app_club.game(2)
    page, before = await app_club.page(ann, table), await app_club.journal(table)
    token = page.table["token"]
    for request in [
        *(
            {"type": "move", "table": table, "token": token, "move": move}
            for move in ("resign", "play A", "?")
        ),
        {"type": "move", "table": table, "token": "stale", "move": "ready"},
        {"type": "say", "table": table, "text": "x" * 500},
        {"type": "press", "button": "nonsense"},
        {"type": "press", "button": "zone", "value": "../etc"},
        *(
            {"type": "press", "button": name}
            for name in ("rematch", "review", "hint", "react", "deal", "cards")
        ),
    ]:
        assert (await page.ask(**request))["text"], request
    assert "out of date" in (await page.ask(type="move", table=7))["text"]
    assert await app_club.journal(table) == before


async def test_frames_and_sockets_have_limits(app_club):
    ann, bob = await app_club.people(2)
    app_club.worker.app.limits = UNHURRIED._replace(sockets=4, sockets_a_person=2, hello_within=0.05)
    oldest, _second, newest = [await app_club.page(ann) for _ in range(3)]
    assert "too many places" in (await oldest.until("goodbye"))["text"]
    await oldest.until()
    await newest.send(type="say", table="a", text="x" * 9000)
    assert await newest.until("answer") is None
    assert await (await app_club.connect()).until() is None  # it never says hello

    app_club.worker.app.limits = UNHURRIED._replace(sockets=1)
    with pytest.raises(WSServerHandshakeError, match="503"):
        await app_club.page(bob)


async def test_requests_past_the_rate_wait_and_are_not_lost(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(round(seconds, 1))

    monkeypatch.setattr(visitors, "monotonic", lambda: 100.0)
    monkeypatch.setattr(visitors.asyncio, "sleep", sleep)
    visitor = Visitor(1, Limits(), None, None)
    for _ in range(42):
        await visitor.spend(1)
    assert list(filter(None, waits)) == [0.2, 0.4]


async def test_a_page_that_does_not_read_is_dropped_and_holds_up_nobody(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "4h Kd", "5c 9d")
    app_club.worker.app.limits = UNHURRIED._replace(read_within=0.2)
    slow = await app_club.page(bob, table)
    (socket,) = app_club.worker.app._sockets
    socket._request.protocol.pause_writing()  # as when its buffers are full
    socket.web._writer._limit = 0
    page = await app_club.page(ann, table)
    assert await page.move("play 4") == ""
    await slow.until()
    assert slow.socket.closed


async def test_the_page_speaks_the_players_language(app_club):
    (ann,) = await app_club.people(1)
    page = await app_club.page(ann)
    await app_club.set_profile(ann, language="de")
    assert (await page.until("welcome"))["texts"]["pile"] == language("de")("Pile") != "Pile"
