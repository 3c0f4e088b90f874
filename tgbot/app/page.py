"""Serving the page. Its files are under an address that changes with them, so they are cached for good."""

import gzip
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import urlsplit

from aiohttp import web

from tgbot.app.texts import CONNECTING
from tgbot.wording.language import language

_TYPES = {"js": "text/javascript", "css": "text/css"}
_TELEGRAMS_SCRIPT = "https://telegram.org/js/telegram-web-app.js"
_TELEGRAMS_CLIENTS = "https://telegram.org https://*.telegram.org"
_LOOPBACK = "http://127.0.0.1:* http://localhost:*"


class Page:
    def __init__(self, public_url: str) -> None:
        folder = files(__package__) / "static"
        self._files = {
            file.name: file.read_bytes()
            for file in sorted(folder.iterdir(), key=lambda file: file.name)
            if file.name.rpartition(".")[2] in _TYPES
        }
        self._html = Template((folder / "index.html").read_text("utf-8"))
        self._assets = f"static/{sha256(b''.join(self._files.values())).hexdigest()[:10]}"
        self._packed = {name: gzip.compress(content) for name, content in self._files.items()}
        url = urlsplit(public_url)
        # Telegram opens only https, so anything else is the demo, which makes no outside request.
        is_real = url.scheme == "https"
        modules = (name for name in self._files if name.endswith(".js"))
        self._scripts = "".join(
            f'<link rel="modulepreload" href="{self._assets}/{name}">' for name in modules
        )
        self._scripts += f'<script id="telegram" async src="{_TELEGRAMS_SCRIPT}"></script>' if is_real else ""
        self._policy = "; ".join(
            [
                "default-src 'none'",
                f"script-src 'self' {_TELEGRAMS_SCRIPT if is_real else ''}".strip(),
                "style-src 'self'",
                "img-src data:",
                f"connect-src 'self' {'wss' if is_real else 'ws'}://{url.netloc}",  # old Safari needs both
                "base-uri 'none'",
                "form-action 'none'",
                f"frame-ancestors {_TELEGRAMS_CLIENTS if is_real else _LOOPBACK}",
            ]
        )

    async def index(self, request: web.Request) -> web.Response:
        _ = language(request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0])
        html = self._html.substitute(
            language=_.code.replace("_", "-"),
            connecting=escape(_(CONNECTING)),
            assets=self._assets,
            scripts=self._scripts,
        ).encode()
        headers = {
            "Cache-Control": "no-store",
            "Content-Security-Policy": self._policy,
            "Referrer-Policy": "no-referrer",
        }
        return _response(request, html, gzip.compress(html), "text/html", headers)

    async def file(self, request: web.Request) -> web.Response:
        """During a deploy another version may be asked for. It gets this one, and must not keep it."""
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        is_this_version = self._assets == f"static/{request.match_info['version']}"
        headers = {"Cache-Control": "max-age=31536000, immutable" if is_this_version else "no-store"}
        return _response(
            request, self._files[name], self._packed[name], _TYPES[name.rpartition(".")[2]], headers
        )


def _response(
    request: web.Request, body: bytes, packed: bytes, kind: str, headers: dict[str, str]
) -> web.Response:
    headers |= {"X-Content-Type-Options": "nosniff", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = packed, "gzip"
    return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)
