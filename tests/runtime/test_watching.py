import asyncio
import errno
import re
import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.club import HOUR, MINUTE, open_club
from tests.faults.scenes import duel
from tests.runtime.workers import running_worker
from tgbot.chat.screen import Screen
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.queued import Reply, send
from tgbot.settings import SetupError
from tgbot.tasks import LOOK_EVERY
from tools.party import Party
from tools.real_redis import free_port


@pytest.fixture
async def club():
    async with open_club(faultless=False) as club:
        (club.operator,) = await club.people(["Olga"])
        club.settings["operator_id"] = club.operator.id
        await club.restart()
        yield club


def digests(club):
    return [message.text for message in club.operator.chat.messages if "For the operator" in message.text]


async def test_hours_of_faults_make_a_few_digests_that_count_them_all(club):
    for _ in range(36):
        club.worker.alerts.set_aside(ZeroDivisionError())
        await club.worker.digests.send_due()
        await club.wait(5 * MINUTE)
    await club.wait(HOUR)
    await club.worker.digests.send_due()

    assert 3 < len(digests(club)) <= 10
    assert sum(int(text.split("error: ")[1].split(".")[0]) for text in digests(club)) == 36


async def test_the_operator_hears_of_an_outage_of_telegram_when_it_is_over(club):
    _, (ann, _), table_id = await duel(club)
    with club.telegram.faults.add(502, "sendMessage", "editMessageText"):
        await club.move(ann, table_id, "play 4")
        await club.wait(3.5 * MINUTE)
    await club.wait(3 * MINUTE)
    await club.worker.digests.send_due()

    (digest,) = digests(club)
    assert re.search("could not be sent to Telegram for [4-7] minutes", digest)


async def test_the_operator_hears_that_the_bot_was_down(club):
    await club.outage(2 * HOUR)
    await club.worker.digests.send_due()

    (digest,) = digests(club)
    assert "No moves could be taken for 2" in digest


async def test_the_operator_hears_that_redis_is_down_while_it_is(club):
    async with club.without_redis():
        for _ in range(2):
            club.worker.alerts.failing("redis")
            club.now += 31
        await club.worker.digests.send_due()

    (digest,) = digests(club)
    assert "Redis is not answering" in digest


async def test_an_operator_who_cannot_be_reached_is_not_tried_for_ever(club, caplog):
    club.operator.block()
    club.worker.alerts.fault()
    await club.worker.digests.send_due()
    club.now += HOUR

    assert "check OPERATOR_ID" in caplog.text
    assert not club.worker.alerts.digest()


async def test_status_is_for_the_operator_alone(club):
    _, (ann, _), _ = await duel(club)
    (status,) = await club.say(club.operator, "/status")
    (refusal,) = await club.say(ann, "/status")

    assert "Open tables: 1" in status.text
    assert "Open tables" not in refusal.text


async def test_health_and_metrics(sandbox, server):
    port, metrics_port = free_port(), free_port()
    worker = running_worker(sandbox, server, port=port, port_given=True, metrics_port=metrics_port)
    async with worker, aiohttp.ClientSession() as http:

        async def get(port, path):
            async with http.get(f"http://127.0.0.1:{port}{path}") as response:
                return response.status, await response.text()

        async def metrics():
            _, text = await get(metrics_port, "/metrics")
            totals = {}
            for family in text_string_to_metric_families(text):
                for sample in family.samples:
                    name = sample.name.removeprefix("shithead_")
                    totals[name] = totals.get(name, 0) + sample.value
            return totals

        before, party = await metrics(), Party(sandbox)
        await party.deal()
        prompt, _ = await party.prompts()
        stuck = sandbox.faults.add(502, chat=party.people[0].chat)
        await party.people[0].tap(prompt, "Ready")
        await party.people[1].tap((await party.prompts())[1], "Ready")
        while stuck.hits < 2:
            await metrics()
        after = await metrics()

        assert after["moves_total"] - before["moves_total"] >= 2
        for name in (
            "updates_total",
            "bot_api_errors_total",
            "update_seconds_count",
            "delivery_seconds_count",
        ):
            assert after[name] > before.get(name, 0)
        assert after["open_tables"] == 1
        assert after["outbox_depth"] >= 1
        assert after["outbox_age_seconds"] > 0
        assert await get(port, "/healthz") == (200, "ok\n")
        assert (await get(port, "/metrics"))[0] == 404
        server.kill()
        assert await get(port, "/healthz") == (503, "Redis is away\n")
        assert (await get(metrics_port, "/metrics"))[0] == 200


async def test_a_port_in_use_is_named(sandbox, server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SetupError, match=f"port {port}"):
            async with running_worker(sandbox, server, metrics_port=port):
                pass


async def test_a_token_revoked_while_running_stops_the_worker_with_one_line(club, tmp_path):
    club.settings["data_dir"] = tmp_path
    club.telegram.faults.add(401, "getUpdates")
    with pytest.raises(SetupError, match="no longer accepts BOT_TOKEN"):
        await club.new_worker().run(asyncio.Event())


async def test_the_operator_hears_that_the_disk_is_full(club, monkeypatch, tmp_path):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    club.settings["data_dir"] = tmp_path
    await club.restart()
    for name in ("TemporaryFile", "mkstemp"):
        monkeypatch.setattr(f"tempfile.{name}", no_room)
    await club.worker.housekeeping.do_chores()
    await club.worker.digests.send_due()

    assert "disk is full" in digests(club)[0]


async def test_an_idle_worker_sleeps_until_something_is_due_and_its_own_commit_wakes_it(club, monkeypatch):
    waits = []

    async def pause(_, seconds):
        waits.append(seconds)

    for module in ("tgbot.runtime.sweeper", "tgbot.chat.delivery.courier"):
        monkeypatch.setattr(f"{module}.pause", pause)
    sweeper, courier = club.worker.sweeper, club.worker.courier
    await duel(club)
    await club.wait(MINUTE)
    await sweeper.step()
    await courier.step()
    assert waits == [LOOK_EVERY] * 2

    def soon(work):
        work.add(LiveMessage("-5:any:", wake_at=work.now + 2))
        send(work, Reply(Screen("Hello"), chat=club.operator.id))

    await club.worker.service.run(soon)
    assert sweeper.wake.is_set()
    assert courier.wake.is_set()
    await sweeper.step()
    assert waits[-1] == pytest.approx(2)
