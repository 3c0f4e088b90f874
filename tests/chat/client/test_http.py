import asyncio
import base64
import json
import socket
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, error

from tgbot.chat.client.http import AiohttpRequest, NotSent, proxy_for

TOKEN = "123456:SECRET-of-the-bot_0123456789"
MESSAGE = {"message_id": 7, "date": 1, "chat": {"id": 5, "type": "private"}}


@asynccontextmanager
async def serving(handler):
    async with RawTestServer(handler, host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}"


@asynccontextmanager
async def bot_at(url, **options):
    async with AiohttpRequest(**options) as request:
        yield Bot(TOKEN, base_url=f"{url}/bot", request=request, get_updates_request=request)


def replying(status, body):
    async def handler(_):
        return web.Response(status=status, body=body, headers={"Location": "/elsewhere"})

    return handler


def sent():
    return web.json_response({"ok": True, "result": MESSAGE})


async def failure_of(call):
    with pytest.raises(error.TelegramError) as caught:
        await call
    assert "SECRET" not in repr(caught.value)
    assert caught.value.__cause__ is caught.value.__context__ is None
    return caught.value


async def test_calls_arrive_as_json_on_one_connection():
    seen = []

    async def handler(request):
        seen.append((request.transport, request.path, request.content_type, await request.json()))
        return sent()

    keyboard = InlineKeyboardMarkup([[InlineKeyboardButton("10 🔥", callback_data="m:1")]])
    async with serving(handler) as url, bot_at(url) as bot:
        assert (await bot.send_message(5, "Σειρά σου ♠", reply_markup=keyboard)).message_id == 7
        await bot.send_message(5, "half \ud83d")
    body = {"chat_id": 5, "text": "Σειρά σου ♠", "reply_markup": keyboard.to_dict()}
    assert seen[0] == (seen[1][0], f"/bot{TOKEN}/sendMessage", "application/json", body)
    assert seen[1][3]["text"] == "half \ud83d"


async def test_files_are_uploaded_and_downloaded():
    seen = []

    async def handler(request):
        if request.method == "GET":
            return web.Response(body=b"\0\xff")
        form = await request.post()
        with form["document"].file as file:
            seen.extend([form["chat_id"], form["caption"], form["document"].filename, file.read()])
        return sent()

    async with serving(handler) as url, bot_at(url) as bot:
        await bot.send_document(5, b"\0\xff", filename="παρτίδα 1.txt", caption="♠")
        assert await bot.request.retrieve(f"{url}/file") == b"\0\xff"
    assert seen == ["5", "♠", "παρτίδα 1.txt", b"\0\xff"]


@pytest.mark.parametrize(
    ("status", "parameters", "expected"),
    [
        (400, None, error.BadRequest),
        (400, {"migrate_to_chat_id": -100}, error.ChatMigrated),
        (401, None, error.InvalidToken),
        (403, None, error.Forbidden),
        (404, None, error.InvalidToken),
        (409, None, error.Conflict),
        (429, {"retry_after": 3}, error.RetryAfter),
        (500, None, error.NetworkError),
    ],
)
@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
async def test_telegrams_own_refusals_keep_their_meaning(status, parameters, expected):
    body = json.dumps({"ok": False, "description": f"no /bot{TOKEN}/x", "parameters": parameters})
    async with serving(replying(status, body)) as url, bot_at(url) as bot:
        assert type(await failure_of(bot.send_message(5, "hi"))) is expected


async def test_a_refusal_keeps_its_description():
    body = json.dumps({"ok": False, "error_code": 400, "description": "Bad Request: chat not found"})
    async with serving(replying(400, body)) as url, bot_at(url) as bot:
        assert (await failure_of(bot.send_message(5, "hi"))).message == "Chat not found"


@pytest.mark.parametrize("status", [200, 302, 400, 401, 403, 404, 502])
async def test_garbage_is_a_network_error_whatever_its_status(status, caplog):
    page = f"<html>No /bot{TOKEN}/sendMessage here</html>".encode()
    odd = b'{"ok": false, "parameters": {"retry_after": "soon"}}'
    for body in page, odd, b"", b"\xff\0", b"[]", b"{}", b'{"ok": true}', b'{"ok": true, "resu', b"[" * 9999:
        async with serving(replying(status, body)) as url, bot_at(url) as bot:
            assert type(await failure_of(bot.send_message(5, "hi"))) is error.NetworkError
    assert not [record for record in caplog.records if record.name.startswith("telegram")]


@pytest.mark.parametrize("broken", [b"\xff", rb"\ud83d"])
async def test_one_broken_character_does_not_spoil_a_reply(broken):
    body = json.dumps({"ok": True, "result": MESSAGE | {"text": "a?"}}).encode().replace(b"?", broken)
    async with serving(replying(200, body)) as url, bot_at(url) as bot:
        assert (await bot.send_message(5, "hi")).text[0] == "a"


async def test_a_refused_connection_is_known_not_to_have_been_sent():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with bot_at(f"http://127.0.0.1:{closed.getsockname()[1]}") as bot:
            assert type(await failure_of(bot.send_message(5, "hi"))) is NotSent


@pytest.mark.parametrize(
    "last_words", [b"", b"not HTTP\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"]
)
async def test_a_broken_connection_has_an_unknown_outcome_and_is_not_repeated(last_words):
    calls = []

    async def handler(request):
        calls.append(await request.read())
        request.transport.write(last_words)
        request.transport.close()
        return sent()

    async with serving(handler) as url, bot_at(url) as bot:
        assert type(await failure_of(bot.send_message(5, "hi"))) is error.NetworkError
    assert len(calls) == 1


async def test_silence_times_out_and_a_call_that_never_got_a_connection_was_not_sent():
    arrived = asyncio.Event()

    async def handler(_):
        arrived.set()
        await asyncio.Event().wait()

    async with serving(handler) as url, bot_at(url, connections=1, read_timeout=None) as bot:
        waiting = asyncio.create_task(bot.send_message(5, "hi"))
        await arrived.wait()
        queued = bot.send_message(5, "hi", pool_timeout=0.02, connect_timeout=0.02)
        assert type(await failure_of(queued)) is NotSent
        waiting.cancel()
        assert type(await failure_of(bot.send_message(5, "hi", read_timeout=0.05))) is error.TimedOut


async def test_a_reply_that_trickles_in_for_ever_times_out():
    async def handler(request):
        response = web.StreamResponse()
        await response.prepare(request)
        while True:
            await response.write(b" ")
            await asyncio.sleep(0.01)

    limits = {"pool_timeout": 0, "connect_timeout": 0.5, "write_timeout": 0, "read_timeout": 0.1}
    async with serving(handler) as url, bot_at(url, **limits) as bot:
        assert type(await failure_of(bot.send_message(5, "hi"))) is error.TimedOut


async def test_the_environments_proxy_is_used_except_for_loopback(monkeypatch):
    seen = []

    async def proxy(request):
        seen.append((request.host, request.headers["Proxy-Authorization"]))
        return sent()

    async def direct(_):
        return sent()

    async with serving(proxy) as proxy_url, serving(direct) as url:
        monkeypatch.setenv("http_proxy", proxy_url.replace("//", "//me:pass@"))
        monkeypatch.setenv("no_proxy", "")
        for address in "http://bot-api.invalid", url:
            async with bot_at(address) as bot:
                await bot.send_message(5, "hi")
    assert seen == [("bot-api.invalid", "Basic " + base64.b64encode(b"me:pass").decode())]


def test_which_proxy_is_chosen():
    url = "https://bot-api.invalid/x"
    assert str(proxy_for(url, {"https": "near:3128", "all": "http://far"})) == "http://near:3128"
    assert str(proxy_for(url, {"http": "near:3128", "all": "http://far"})) == "http://far"
    assert proxy_for(url, {"https": "near:3128", "no": "example.org,.invalid"}) is None
    assert proxy_for("http://localhost:1/", {"all": "near"}) is None
    assert proxy_for("http://[::1]:1/", {"all": "near"}) is None
    with pytest.raises(NotSent, match="ALL_PROXY"):
        proxy_for(url, {"all": "socks5://near"})
