"""What intake keeps of an update, and what the handlers get."""

import pytest
from telegram.error import NetworkError

from tests.club import MINUTE, open_club
from tests.faults.scenes import duel, moves
from tgbot.chat.handlers import routes
from tgbot.monitoring.reports import Report
from tgbot.store import keys
from tools.real_redis import free_port


@pytest.fixture
def origins(monkeypatch):
    """Of each text message that reaches a handler."""
    seen = []
    monkeypatch.setattr(routes, "for_text", lambda *_, **__: lambda request: seen.append(request.origin))
    return seen


async def stored(club):
    await club.worker.poller.poll(0)
    return b"".join(fields[b"update"] for _, fields in await club.redis.xrange(keys.INBOX)).decode()


async def test_pins_and_timers_in_private_are_dropped_but_a_photo_is_answered(club):
    (ann,) = await club.people(1)
    ann.chat.pin(ann.chat.bot_messages[0])
    ann.chat.set_auto_delete()
    assert await stored(club) == ""

    ann.send_photo("my cat")
    assert "cat" not in await stored(club) != ""


async def test_a_command_as_a_caption_is_a_command(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])
    ann.send_photo("holiday", group)
    assert await stored(club) == ""
    ann.send_photo(f"/new@{club.telegram.bot_username}", group)
    await club.settle()

    assert group.find(button="Join")


async def test_a_location_is_rounded_before_it_is_stored_and_only_taken_in_private(club, origins):
    (ann,) = await club.people(1)
    ann.send_location(37.97153, 23.72571, await club.group([ann]))
    ann.send_location(37.97153, 23.72571)
    assert "37.9" not in await stored(club)
    await club.handle_updates()

    assert {origin.location for origin in origins} == {None, (38.0, 23.7)}
    assert await stored(club) == ""


async def test_a_reply_names_our_message_without_its_text(club, request):
    _, (ann, _), table_id = await duel(club)
    prompt, origins = await club.prompt(ann, table_id), request.getfixturevalue("origins")
    mine = ann.say("4", reply_to=prompt)
    assert "♣" not in await stored(club)
    await club.handle_updates()
    assert origins[-1].replies_to == prompt.id

    await club.say(ann, "5", reply_to=mine)
    assert origins[-1].replies_to is None


@pytest.mark.parametrize(
    "spoilt",
    [
        {"chat": {"id": -5.0, "type": "group"}},
        {"chat": {"id": "-5|x", "type": "group"}},
        {"chat": {"id": True, "type": "private"}},
        {"chat": {"id": -(10**30), "type": "group"}},
        {"chat": {"id": -5, "type": "group", "title": 7}},
        {"from": {"id": 1.5, "is_bot": False, "first_name": "Ann"}},
        {"from": {"id": 1, "is_bot": False, "first_name": ["Ann"]}},
        {"message_thread_id": "1", "is_topic_message": True},
        {"migrate_to_chat_id": -7.0},
        {"location": {"latitude": 91, "longitude": 0}},
    ],
)
async def test_a_malformed_update_is_dropped_before_it_is_stored(club, caplog, spoilt):
    sound = {"message_id": 1, "date": 1, "chat": {"id": -5, "type": "group"}, "text": "/help"}
    club.telegram.updates.push("message", sound | spoilt)
    assert await stored(club) == ""
    assert "malformed" in caplog.text

    club.telegram.updates.push("message", sound)
    assert await stored(club)


async def test_a_feed_that_a_malformed_update_has_left_is_cleared_away(club):
    await club.redis.rpush("sh:notes:-5.0", "a reply")
    for queue in ("later", "since"):
        await club.redis.zadd(f"sh:outbox:{queue}", {"-5.0||group": club.now})
    (ann,) = await club.people(1)

    assert ann.chat.bot_messages
    assert await club.worker.outbox.backlog(club.now) == (0, 0)
    assert not await club.redis.exists("sh:notes:-5.0")


async def test_what_is_set_aside_names_no_person_and_holds_no_typed_text(troubled_club, monkeypatch):
    club = troubled_club
    (ann,) = await club.people(1)
    ann.say("an older secret")
    await club.redis.lpush(keys.SET_ASIDE, await stored(club))  # as the first release kept it
    monkeypatch.setattr(routes, "for_text", lambda *_, **__: lambda request: 1 / 0)
    for text in ("my secret", "/timezone secret"):
        await club.say(ann, text)
    await club.worker.prepare_store()

    kept = [each.decode() for each in await club.redis.lrange(keys.SET_ASIDE, 0, -1)]
    assert len(kept) == 4
    assert "/timezone" in kept[0]
    assert not [each for each in kept if "secret" in each or "Ann" in each or f":{ann.id}," in each]


async def use_webhook(club):
    """To a port where nothing listens."""
    club.settings |= {"webhook_url": f"http://127.0.0.1:{free_port()}/", "webhook_secret": "sesame"}
    await club.restart()
    await club.worker.webhook.check()
    return club.worker.webhook


async def test_while_a_copy_keeps_taking_the_webhook_clocks_stop_and_the_operator_is_told():
    async with open_club(faultless=False) as club:
        _, _, table_id = await duel(club, "sevens 1m")
        webhook = await use_webhook(club)

        async def run_for(seconds, stolen=False):
            for passed in range(0, seconds, 5):
                if stolen and passed % 10 == 0:
                    await club.worker.telegram.call("setWebhook", url=f"http://127.0.0.1:{free_port()}/copy")
                club.now += 5
                await webhook.check()
                await club.worker.sweeper.sweep()

        await run_for(3 * MINUTE, stolen=True)
        await run_for(40)
        assert await moves(club, table_id) == []
        assert Report("rival") in club.worker.alerts.digest()
        assert (await club.worker.telegram.call("getWebhookInfo"))["url"] == club.settings["webhook_url"]

        await run_for(MINUTE)
        assert await moves(club, table_id)


async def test_a_webhooks_error_counts_until_something_gets_through(club, monkeypatch):
    webhook = await use_webhook(club)

    async def is_stuck(pending, error_date):
        async def info(*_):
            url = club.settings["webhook_url"]
            return {"url": url, "pending_update_count": pending, "last_error_date": int(error_date)}

        monkeypatch.setattr(type(club.worker.telegram), "call", info)
        try:
            await webhook.check()
        except NetworkError:
            return True
        return False

    then = club.now
    assert [await is_stuck(pending, then) for pending in (1, 2, 0, 1, 3)] == [True, True, False, False, False]
    assert await is_stuck(3, then + 20)


async def test_a_second_poller_is_reported_only_if_it_outlasts_a_deploy(troubled_club, monkeypatch):
    club = troubled_club
    monkeypatch.setattr("tgbot.chat.intake.polling.random.uniform", lambda *_: 0)
    club.telegram.faults.add(409, "getUpdates")
    told = []
    for _ in range(15):
        club.now += 10
        await club.worker.poller.step()
        told.append(Report("rival") in club.worker.alerts.digest())

    assert told == [False] * 13 + [True] * 2
