import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.sandbox.clients import keyboard


def texts(updates):
    return [update["message"]["text"] for update in updates]


async def test_updates_stay_until_an_offset_confirms_them(tg, api, ann):
    for text in "abc":
        ann.say(text)
    assert texts(await api.ok("getUpdates")) == ["a", "b", "c"]
    assert texts(await api.news(limit=2)) == ["a", "b"]
    assert texts(await api.news()) == ["c"]
    assert not tg.all_confirmed
    assert await api.news() == []
    assert tg.all_confirmed


async def test_a_second_poller_ends_the_first(tg, api, ann):
    first = asyncio.create_task(api.error("getUpdates", timeout=60))
    await tg.wait_for(lambda: tg.updates.polling)
    second = asyncio.create_task(api.news(timeout=60))
    assert (await first).startswith("409 Conflict: terminated by other getUpdates")
    ann.say("a")
    assert texts(await second) == ["a"]


async def test_taps_and_messages_expire(api, ann, clock):
    ann.tap(await api.send(ann.chat, reply_markup=keyboard("Go")), "Go")
    ann.say("a")
    start = clock.time
    for age, left in [(150, 2), (151, 1), (86400, 1), (86401, 0)]:
        clock.time = start + age
        assert len(await api.ok("getUpdates")) == left


async def test_ids_restart_after_a_quiet_week(api, ann, clock):
    ann.say("a")
    [before] = await api.news()
    clock.time += 7 * 86400
    ann.say("b")
    [after] = await api.news()
    assert after["update_id"] < before["update_id"]
    assert await api.news() == []


async def test_allowed_updates_are_remembered(api, ann):
    await api.news(allowed_updates=["edited_message"])
    await api.news()
    ann.edit(ann.say("a"), "b")
    assert [update["edited_message"]["text"] for update in await api.news()] == ["b"]


async def test_a_confirmed_update_can_come_again(tg, api, ann):
    message = ann.say("a")
    first = await api.news()
    await api.news()
    tg.redeliver(message)
    assert await api.news() == first
    assert await api.news() == []


async def test_a_webhook_is_retried_in_order(tg, api, ann):
    received = []

    async def hook(request):
        received.append((request.headers["X-Telegram-Bot-Api-Secret-Token"], *texts([await request.json()])))
        return web.Response(status=503 if len(received) < 3 else 200)

    app = web.Application()
    app.router.add_post("/hook", hook)
    async with TestServer(app) as server:
        ann.say("a")
        await api.ok("setWebhook", url=str(server.make_url("/hook")), secret_token="s3")
        ann.say("b")
        await tg.confirmed()
    assert received == [("s3", text) for text in "aaab"]
    await api.ok("setWebhook", url=(await api.ok("getWebhookInfo"))["url"], secret_token="s3")
    assert "503" in (await api.ok("getWebhookInfo"))["last_error_message"]
    assert "409 Conflict: can't use getUpdates" in await api.error("getUpdates")
    await api.ok("deleteWebhook")
    ann.say("c")
    assert texts(await api.news()) == ["c"]


# No update is waiting here, so nothing would be posted even if the check failed.
@pytest.mark.parametrize("url", ["https://site.invalid/hook", "ftp://127.0.0.1/", "http://[", "hook"])
async def test_a_webhook_must_be_on_loopback(api, url):
    assert "bad webhook" in await api.error("setWebhook", url=url)
