"""The app from outside: the doctor's checks, and Compose's proxy as a real Caddy on loopback."""

import asyncio
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer

from tests.runtime.workers import running_worker
from tgbot.app.page import Page
from tgbot.runtime.doctor import app as doctor
from tgbot.settings import Settings
from tools.bot_process import ROOT, until
from tools.real_redis import free_port

SECRET = "hush-hush"


async def verdicts(url, has_main_app=True, bot_api_url="http://127.0.0.1:9"):
    settings = Settings("", public_url=url, bot_api_url=bot_api_url)
    return "\n".join(map(str, await doctor.check_app(settings, {"has_main_web_app": has_main_app})))


@asynccontextmanager
async def caddy(folder, url, bot_port):
    """For an IP address Caddy is its own authority, so it asks nobody. Yields a context that trusts it."""
    assert shutil.which("caddy"), "This test needs Caddy: `make test` installs it."
    options = "default_bind 127.0.0.1\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_DATA_HOME": str(folder)}
    environment |= {"PUBLIC_URL": url, "BOT_ADDRESS": f"127.0.0.1:{bot_port}", "CADDY_OPTIONS": options}
    with (log := folder / "log").open("wb") as output:
        script = ROOT / "deploy/caddy/start.sh"
        process = await asyncio.create_subprocess_exec(
            "sh", script, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        await until(lambda: "certificate obtained" in log.read_text() or process.returncode is not None)
        assert process.returncode is None, log.read_text()
        yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_caddy_serves_the_app_the_webhook_and_the_health_check(sandbox, server, tmp_path, monkeypatch):
    port, site = free_port(), f"https://127.0.0.1:{free_port()}"
    url, hook = f"{site}/cards", {"webhook_url": f"http://127.0.0.1:{port}/in", "webhook_secret": SECRET}
    ann = sandbox.person("Ann")
    async with caddy(tmp_path, f"{url}/", port) as trust, ClientSession() as client:

        async def post(update):
            headers = {"X-Telegram-Bot-Api-Secret-Token": SECRET}
            async with client.post(f"{site}/in", json=update, headers=headers, ssl=trust) as response:
                return response.status

        start = {"message_id": 1, "date": 1, "from": ann.user, "chat": {"id": ann.id, "type": "private"}}
        early = asyncio.ensure_future(client.get(f"{site}/healthz", ssl=trust))
        async with running_worker(sandbox, server, public_url=url, port=port, **hook):
            assert await (await early).text() == "ok\n"  # it has waited for the bot
            assert await post({"update_id": 1, "message": start | {"text": "/privacy"}}) == 200
            assert "no certificate that phones trust" in await verdicts(url)
            monkeypatch.setattr(doctor, "trusted_certificates", lambda: trust)
            assert [line[:4] for line in (await verdicts(url, False)).splitlines()] == [
                "ok  ",
                "ok  ",
                "warn",
            ]

        async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", port):
            assert await post({"update_id": 2}) == 502
        await until(lambda: "http.log.error" in (tmp_path / "log").read_text())
    assert SECRET not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("no bot", "App, page: It answers with HTTP 502"),
        ("another site", "App, page: It shows some other page"),
        ("redirect", "App, page: It redirects"),
        ("no frames", "App, page: Your proxy adds X-Frame-Options"),
        ("no upgrade", "App, socket: It answers with HTTP 404. Let your proxy pass WebSockets"),
    ],
)
async def test_the_doctor_names_what_a_proxy_does_wrong(fault, words):
    async def index(request):
        page = await Page("http://127.0.0.1").index(request)
        page.headers.update({"X-Frame-Options": "DENY"} if fault == "no frames" else {})
        return {
            "no bot": web.Response(status=502),
            "another site": web.Response(text="Welcome to nginx!"),
            "redirect": web.Response(status=301, headers={"Location": "/elsewhere"}),
        }.get(fault, page)

    application = web.Application()
    application.router.add_get("/", index)
    async with TestServer(application, host="127.0.0.1") as proxy:
        assert f"FAIL  {words}" in await verdicts(f"http://127.0.0.1:{proxy.port}")


async def test_the_doctor_fails_an_address_that_is_dead_or_that_telegram_would_refuse():
    url = f"http://127.0.0.1:{free_port()}"
    assert "FAIL  App, page: No proper answer" in await verdicts(url)
    assert "FAIL  App: Telegram opens only https" in await verdicts(
        url, bot_api_url="https://telegram.invalid"
    )
