"""The Mini App, reached as a phone reaches it: through PUBLIC_URL and whatever proxy is behind it."""

import asyncio
import urllib.request
from collections.abc import Awaitable, Mapping
from typing import Any

import aiohttp
import msgspec

from tgbot.app.protocol import Goodbye, Hello
from tgbot.chat.client.http import NotSent, proxy_for, trusted_certificates
from tgbot.runtime.doctor.findings import Finding, judged
from tgbot.settings import Settings

_WITHIN = 20  # seconds
_FORWARD = "Check that the bot runs with PUBLIC_URL set, and that your proxy forwards to PORT."
_UPGRADE = "Let your proxy pass WebSockets on. nginx needs HTTP/1.1 and the Upgrade and Connection headers."
_NO_MAIN_APP = (
    "Buttons in a group cannot open the app, so nobody can watch from there. "
    "Give PUBLIC_URL to @BotFather as the bot's Main App, and restart the bot."
)


async def check_app(settings: Settings, me: Mapping[str, Any] | None) -> list[Finding]:
    if not settings.public_url:
        return [Finding("skip", "App", "PUBLIC_URL is not set, so games are played in the chat only.")]
    if not (url := settings.app_url):
        return [Finding("FAIL", "App", "Telegram opens only https:// addresses. Change PUBLIC_URL.")]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trusted_certificates())) as client:
        if trouble := await _try(_fetch_page(client, url), _FORWARD):
            return [Finding("FAIL", "App, page", trouble)]
        trouble = await _try(_open_socket(client, url), _UPGRADE)
    findings = [
        Finding("ok", "App, page", "It loads through PUBLIC_URL."),
        judged("App, socket", trouble, "It opens, and the bot answers."),
    ]
    if me and not me.get("has_main_web_app"):
        findings.append(Finding("warn", "App, groups", _NO_MAIN_APP))
    return findings


async def _try(check: Awaitable[str | None], remedy: str) -> str | None:
    try:
        async with asyncio.timeout(_WITHIN):
            return await check
    except aiohttp.ClientConnectorDNSError:
        return "The host in PUBLIC_URL is unknown. Point its DNS record at this server."
    except aiohttp.ClientSSLError:
        return "It has no certificate that phones trust. Caddy gets one once ports 80 and 443 reach it."
    except aiohttp.ClientResponseError as error:
        return f"It answers with HTTP {error.status}. {remedy}"
    except (aiohttp.ClientError, TimeoutError, NotSent, TypeError, ValueError) as error:
        return f"No proper answer comes ({type(error).__name__}). {remedy}"


async def _fetch_page(client: aiohttp.ClientSession, url: str) -> str | None:
    proxy = proxy_for(url, urllib.request.getproxies_environment())
    async with client.get(url, proxy=proxy, allow_redirects=False, raise_for_status=True) as page:
        if page.status != 200:
            return "It redirects, and Telegram must be given the final address. Put that in PUBLIC_URL."
        if b'type="module" src="static/' not in await page.read():
            return f"It shows some other page. {_FORWARD}"
        if "X-Frame-Options" in page.headers:
            return (
                "Your proxy adds X-Frame-Options, so Telegram Web cannot show the page. Remove that header."
            )
    return None


async def _open_socket(client: aiohttp.ClientSession, url: str) -> None:
    """As nobody, so that a wrong address is sent nothing signed. The bot answers by turning us away."""
    proxy = proxy_for(url, urllib.request.getproxies_environment())
    async with client.ws_connect(f"{url}socket", proxy=proxy) as socket:
        await socket.send_bytes(msgspec.json.encode(Hello("")))
        msgspec.json.decode(await socket.receive_str(), type=Goodbye)
