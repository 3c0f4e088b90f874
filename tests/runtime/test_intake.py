import asyncio
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from tests.runtime.workers import running_worker
from tgbot.chat.intake.webhook import LARGEST_BODY
from tgbot.monitoring.reports import Report
from tools import audit
from tools.bot_process import BotProcess, until
from tools.party import Party
from tools.real_redis import free_port

SECRET, HEADER = "open-sesame", "X-Telegram-Bot-Api-Secret-Token"


def webhook_on(port):
    return {"webhook_url": f"http://127.0.0.1:{port}/hook", "webhook_secret": SECRET, "port": port}


async def audited(party, service):
    await party.result()
    table = await service.read(lambda work: work.table(party.table_id))
    journal = await service.documents.journal(table.id, 0, table.journal)
    audit.check_moves(party, table, journal)
    return audit.check_log(party.group, table, journal)[1].total()


async def test_the_webhook_answers_200_only_for_what_it_has_stored(sandbox, server):
    settings, ann = webhook_on(free_port()), sandbox.person("Ann")
    async with running_worker(sandbox, server, **settings), aiohttp.ClientSession() as http:

        async def post(secret=SECRET, **body):
            headers = {HEADER: secret} if secret else {}
            async with http.post(settings["webhook_url"], headers=headers, **body) as response:
                return response.status

        update = ann.start().update
        await ann.chat.expect()
        again = update | {"update_id": update["update_id"] + 100}
        assert [await post(secret, json=again) for secret in (None, "wrong", "é")] == [403] * 3
        assert [await post(data=body) for body in ("", "[]", "{}", "[" * 50_000)] == [400] * 4
        assert await post(data=" " * (LARGEST_BODY + 1)) == 413
        assert await post(json=update) == 200  # a repeat

        server.kill()
        assert await post(json=again) == 503
        ann.say("/privacy")
        server.start()
        await sandbox.confirmed(within=30)
        await until(lambda: len(ann.chat.bot_messages) > 1)

    assert len(ann.chat.bot_messages) == 2


@asynccontextmanager
async def load_balancer(port, backends):
    turns = iter(range(10**6))

    async def forward(request):
        url = f"http://127.0.0.1:{backends[next(turns) % len(backends)]}/"
        try:
            async with http.post(
                url, data=await request.read(), headers={HEADER: request.headers[HEADER]}
            ) as r:
                return web.Response(status=r.status)
        except aiohttp.ClientError:
            return web.Response(status=502)

    application = web.Application()
    application.router.add_post("/hook", forward)
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    async with aiohttp.ClientSession() as http:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        try:
            yield
        finally:
            await runner.cleanup()


async def test_two_webhook_workers_share_games_and_one_finishes_them_when_the_other_is_killed(
    sandbox, server, tmp_path
):
    public = webhook_on(free_port())
    ports = [free_port(), free_port()]
    environment = {name.upper(): value for name, value in (public | {"port": ports[1]}).items()}
    parties = [Party(sandbox, 2, "sevens short") for _ in range(2)]
    async with (
        load_balancer(public["port"], ports),
        running_worker(sandbox, server, **public | {"port": ports[0]}) as survivor,
        BotProcess(sandbox, tmp_path, REDIS_URL=server.url, **environment) as victim,
    ):
        await victim.running()
        await asyncio.gather(*(party.deal() for party in parties))
        for party in parties:
            party.play_on()
        await until(lambda: all(len(party.taps) > 8 for party in parties), every=0.001)
        await victim.kill()
        ports.pop()

        for party in parties:
            await audited(party, survivor.service)


async def test_two_pollers_overlapping_do_no_harm(sandbox, server, caplog):
    party = Party(sandbox, 2, "sevens short")
    async with running_worker(sandbox, server) as old:
        await party.deal()
        await until(lambda: sandbox.updates.polling)
        async with running_worker(sandbox, server) as new:
            party.play_on()
            assert await audited(party, new.service) == 0

    assert sandbox.calls.count("getUpdates", status=409)
    assert caplog.text.count("Another process is taking") in (1, 2)
    assert not old.alerts.digest() + new.alerts.digest()
    assert not audit.repeated_messages(party.group)


async def test_a_poller_takes_over_from_a_webhook_that_was_set_behind_its_back(troubled_club, monkeypatch):
    club = troubled_club
    monkeypatch.setattr("tgbot.chat.intake.polling.random.uniform", lambda *_: 0)
    ann, poller = club.telegram.person("Ann"), club.worker.poller
    await poller.step()
    await club.worker.telegram.call("setWebhook", url=webhook_on(free_port())["webhook_url"])
    ann.start()
    await poller.step()
    await poller.step()
    await club.settle()

    assert ann.chat.bot_messages
    assert club.worker.alerts.digest() == {Report("rival"): 1}


async def test_a_webhook_that_a_stray_poller_removed_is_set_again(sandbox, server, monkeypatch):
    monkeypatch.setattr("tgbot.chat.intake.webhook._CHECK_EVERY", 0.05)
    ann = sandbox.person("Ann")
    async with running_worker(sandbox, server, **webhook_on(free_port())) as worker:
        await until(lambda: sandbox.calls.count("setWebhook"))
        await worker.telegram.call("deleteWebhook")
        ann.start()

        await ann.chat.expect()


async def test_a_running_worker_backs_off_from_a_failing_telegram_and_recovers(sandbox, server):
    ann = sandbox.person("Ann")
    for reply in (500, "garbage"):
        sandbox.faults.add(reply, "getMe", times=1)
    faults = [sandbox.faults.add(reply, "getUpdates", times=1) for reply in ("close", 502, "garbage")]
    async with running_worker(sandbox, server) as worker:
        ann.start()
        await ann.chat.expect(within=30)

        assert not worker.alerts.is_down("receiving")
    first, second, third = [call.at for call in sandbox.calls if call.method == "getUpdates"][: len(faults)]
    assert second - first >= 0.19
    assert third - second >= 0.39
