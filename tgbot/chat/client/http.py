"""python-telegram-bot's requests, carried by aiohttp, which costs less CPU than the default httpx.

Every URL holds the token, so no error from here quotes aiohttp's, or is chained to it.
"""

import json
import math
import re
import ssl
import urllib.request
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import aiohttp
import certifi
import msgspec
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from tgbot.settings import is_loopback

_TOKEN = re.compile(r"\d+(?::|%3A)[\w-]{20,}", re.IGNORECASE)
_UPLOAD_TIMEOUT = 20.0
_NEVER_CONNECTED = (
    aiohttp.ClientConnectorError,
    aiohttp.ConnectionTimeoutError,
    aiohttp.ClientHttpProxyError,
    aiohttp.InvalidURL,
)


class NotSent(NetworkError):
    """No connection could be made, so the call certainly had no effect."""


class AiohttpRequest(BaseRequest):
    """A reply that is not the Bot API's own is a `NetworkError`, whatever its status.

    So a proxy's 403 or 404 page is never taken for a blocked bot or a revoked token.
    """

    def __init__(
        self,
        *,
        connections: int = 256,
        connect_timeout: float | None = 5.0,
        read_timeout: float | None = 10.0,
        write_timeout: float | None = 0.0,  # all but an upload fits in the socket's buffer
        pool_timeout: float | None = 1.0,
    ) -> None:
        self._connections = connections
        self._connect_timeout = connect_timeout
        self._read_timeout = read_timeout
        self._write_timeout = write_timeout
        self._pool_timeout = pool_timeout
        self._session: aiohttp.ClientSession | None = None
        self.last_date = ""  # the Date header of the latest reply
        # aiohttp's own `trust_env` would read the environment and ~/.netrc in a thread at every call.
        proxies = urllib.request.getproxies_environment()
        self._route = lru_cache(maxsize=128)(lambda url: (URL(url), proxy_for(url, proxies)))

    @property
    def read_timeout(self) -> float | None:
        return self._read_timeout

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=self._connections, ssl=trusted_certificates()),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": self.USER_AGENT},
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            reply: dict[str, Any] = msgspec.json.decode(payload)
        except ValueError:
            # One broken character in someone's name must not hold up a whole batch of updates.
            reply = json.loads(payload.decode(errors="replace"))
        return reply

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = BaseRequest.DEFAULT_NONE,
        write_timeout: Any = BaseRequest.DEFAULT_NONE,
        connect_timeout: Any = BaseRequest.DEFAULT_NONE,
        pool_timeout: Any = BaseRequest.DEFAULT_NONE,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NotSent("The HTTP client is not running")
        upload = request_data is not None and request_data.contains_files
        timeout = _timeout(
            _given(pool_timeout, self._pool_timeout),
            _given(connect_timeout, self._connect_timeout),
            _given(write_timeout, _UPLOAD_TIMEOUT if upload else self._write_timeout),
            _given(read_timeout, self._read_timeout),
        )
        failure: NetworkError
        try:
            address, proxy = self._route(url)
            response = await self._session.request(
                method,
                address,
                data=request_data and (_form(request_data) if upload else _json(request_data)),
                proxy=proxy,
                timeout=timeout,
                allow_redirects=False,
            )
            status, payload = response.status, await response.read()  # which also frees the connection
            self.last_date = response.headers.get("Date", "")
        except NotSent:
            raise
        except _NEVER_CONNECTED as error:
            failure = NotSent(f"Could not connect to the Bot API ({type(error).__name__})")
        except TimeoutError:
            failure = TimedOut()
        except Exception as error:
            failure = NetworkError(f"The call to the Bot API broke off ({type(error).__name__})")
        else:
            is_download = method == "GET" and status == 200
            return status, payload if is_download else _vetted(status, payload)
        raise failure  # Out here, so that it has no __context__.


def proxy_for(url: str, proxies: Mapping[str, str]) -> URL | None:
    """The proxy to use, out of those that `urllib.request.getproxies_environment` found."""
    address = URL(url)
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or is_loopback(url):
        return None
    if urllib.request.proxy_bypass_environment(address.authority, proxies):  # type: ignore[attr-defined]
        return None
    chosen = URL(proxy if "://" in proxy else f"http://{proxy}")
    if chosen.scheme not in ("http", "https"):
        raise NotSent("Only an http:// or https:// proxy will do: check HTTPS_PROXY and ALL_PROXY")
    return chosen


@cache
def trusted_certificates() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Some Pythons find no certificates on the system.
    return context


def _given(seconds: Any, default: float | None) -> float:
    if isinstance(seconds, type(BaseRequest.DEFAULT_NONE)):
        seconds = default
    return math.inf if seconds is None else float(seconds)


@lru_cache(maxsize=32)
def _timeout(pool: float, connect: float, write: float, read: float) -> aiohttp.ClientTimeout:
    def limit(seconds: float) -> float | None:
        return None if seconds == math.inf else seconds

    return aiohttp.ClientTimeout(
        connect=limit(pool + connect),
        sock_connect=limit(connect),
        # The only timer of a call on an open connection. `sock_read` would set two more.
        total=limit(write + read),
        ceil_threshold=math.inf,
    )


def _json(request: RequestData) -> aiohttp.BytesPayload:
    fields = request.parameters
    try:
        body = msgspec.json.encode(fields)
    except (TypeError, ValueError):  # A subclass of str, or half a surrogate pair.
        body = json.dumps(fields).encode()
    return aiohttp.BytesPayload(body, content_type="application/json")


def _form(request: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for name, (filename, content, content_type) in request.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form


class _Advice(msgspec.Struct):
    retry_after: int | None = None
    migrate_to_chat_id: int | None = None


class _Reply(msgspec.Struct):
    ok: bool
    result: msgspec.Raw = msgspec.Raw(b"null")  # Left undecoded: the library does that next.
    description: str = ""
    parameters: _Advice | None = None


_decode_reply = msgspec.json.Decoder(_Reply).decode


def _vetted(status: int, payload: bytes) -> bytes:
    """The body, if it is a result or a refusal from the Bot API."""
    reply = _as_reply(payload)
    if reply and reply.ok and status == 200 and bytes(reply.result) != b"null":
        return payload
    if reply and not reply.ok and 400 <= status < 500:
        reply.description = _TOKEN.sub("[redacted]", reply.description)
        advice = reply.parameters
        if advice and not (advice.retry_after or advice.migrate_to_chat_id):
            reply.parameters = None
        return msgspec.json.encode(reply)
    raise NetworkError(f"No proper reply from the Bot API (HTTP {status})")


def _as_reply(payload: bytes) -> _Reply | None:
    try:
        return _decode_reply(payload)
    except (ValueError, RecursionError):
        pass
    try:
        lenient = json.loads(payload.decode(errors="replace"))
        return _decode_reply(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        return None
