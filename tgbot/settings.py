"""What the operator configures, from the environment and `.env`, checked before anything starts."""

import difflib
import io
import ipaddress
import math
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit

from dotenv.parser import parse_stream

_MISSPELT = 0.87  # a name this like one of ours is surely meant for it
_OUR_PREFIXES = ("ALLOWED_", "OPERATOR_", "WEBHOOK_")
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}|\$([A-Za-z_]\w*)", re.ASCII)


class SetupError(Exception):
    """The bot cannot start. The message is one line for the operator, and never holds a secret."""


@dataclass(frozen=True, slots=True)
class Settings:
    bot_token: str = field(repr=False)
    redis_url: str | None = field(default=None, repr=False)
    data_dir: Path = Path("data")
    bot_api_url: str = "https://api.telegram.org"
    # People often put a secret in the webhook's path.
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secret: str | None = field(default=None, repr=False)
    port: int = 8080
    port_given: bool = False
    interface: str | None = None  # to listen on, if not all. Only the demo sets it
    metrics_port: int | None = None
    operator_id: int | None = None
    allowed_chats: frozenset[int] = frozenset()
    sends_per_second: float = 30.0
    chat_sends_per_second: float = 1.0
    group_sends_per_minute: float = 20.0
    redis_tls_verify: bool = True
    previous_bot_id: int | None = None
    public_url: str | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False)

    @property
    def bot_id(self) -> str:
        return self.bot_token.partition(":")[0]

    @property
    def listens(self) -> bool:
        """Whether anything is served on PORT."""
        return bool(self.port_given or self.webhook_url or self.public_url)

    @property
    def app_url(self) -> str | None:
        """What a button may open. Telegram refuses a whole message over http://; the sandbox does not."""
        url = self.public_url
        return f"{url}/" if url and (url.startswith("https:") or is_loopback(self.bot_api_url)) else None


def load_settings(environ: Mapping[str, str], env_file: Path, *, need_token: bool = True) -> Settings:
    """The environment wins over the file, and an empty value means the default.

    Without `need_token` the token is not looked at, and `bot_token` is empty.
    """
    in_file = _read_env_file(env_file)
    warnings = list(_unknown_names(in_file, environ))
    variables = {name: value for name, (value, _) in in_file.items()} | dict(environ)
    given = {name.upper(): entry for name, entry in in_file.items() if name.upper() in _FORMS}
    given |= {name: (environ[name], "") for name in _FORMS if name in environ}
    if not need_token:
        given.pop("BOT_TOKEN", None)

    values: dict[str, Any] = {"bot_token": ""}
    for name, (raw, place) in given.items():
        parse, form = _FORMS[name]
        text = _unwrapped(raw)
        if name == "DATA_DIR" and "$" in text and os.path.isdir(f"{text}/redis"):  # noqa: PTH112 (never raises)
            warnings.append(f"{place}DATA_DIR is not expanded, since a folder of that very name holds games.")
        elif name == "DATA_DIR" or _VARIABLE.fullmatch(text):  # elsewhere a $ may be part of a password
            text = _expanded(text, variables, f"{place}{name}")
        if text:
            try:
                values[name.lower()] = parse(text)
            except ValueError:
                # The value is never quoted: it may be a secret pasted on the wrong line.
                raise SetupError(f"{place}{name} must be {form}.") from None
    settings = Settings(**values, port_given="port" in values, warnings=tuple(warnings))

    if need_token and not settings.bot_token:
        raise SetupError(
            f"BOT_TOKEN is not set: get a token from @BotFather and put it in the environment or {env_file}."
        )
    if settings.webhook_url and not settings.webhook_secret:
        raise SetupError("WEBHOOK_URL needs WEBHOOK_SECRET too: make one with `openssl rand -hex 32`.")
    if settings.metrics_port == settings.port and settings.listens:
        raise SetupError("METRICS_PORT must differ from PORT.")
    if environ.get("DYNO") and not settings.redis_url:
        raise SetupError(
            "REDIS_URL is not set: this host wipes its disk, so a private Redis would lose games."
        )
    return settings


def _read_env_file(path: Path) -> dict[str, tuple[str, str]]:
    """Each name in the file, with its value, and its place for error messages. The last mention wins."""
    found = {}
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _text_of(path)), start=1):
        place = f"{path}, line {number}: "
        if "\0" in line:
            raise SetupError(f"{place}the file mixes encodings or is not text. Save it as UTF-8.")
        # Line by line, so that an unclosed quote cannot swallow the settings below it.
        for binding in parse_stream(io.StringIO(_INVISIBLE.sub("", line))):
            if binding.key is None and not binding.error:
                continue
            name = (binding.key or "").upper()
            if binding.value is None or not name.isidentifier():
                raise SetupError(f"{place}expected NAME=value, with any quotes closed, or a # comment.")
            if name in _FORMS and "\ufffd" in binding.value:
                raise SetupError(f"{place}{name} is in an unknown encoding. Save the file as UTF-8.")
            if name not in _FORMS and (meant := _nearest(name, _MISSPELT)):
                raise SetupError(f"{place}there is no setting {name}. Did you mean {meant}?")
            found[name if name in _FORMS else binding.key or ""] = binding.value, place
    return found


def _unknown_names(in_file: Mapping[str, tuple[str, str]], environ: Mapping[str, str]) -> Iterator[str]:
    """A warning for each. The environment is full of others' names, so there only a likeness counts."""
    used = {found[1] or found[3] for value, _ in in_file.values() for found in _VARIABLE.finditer(value)}
    places = {name: "" for name in environ if name.startswith(_OUR_PREFIXES) or _nearest(name, _MISSPELT)}
    places |= {name: place for name, (_, place) in in_file.items()}
    for name, place in places.items():
        if name not in _FORMS and name not in used:
            meant = _nearest(name.upper(), 0.6)
            # A line in mixed case may be a pasted secret that ends in =.
            shown = name if meant or re.fullmatch(r"[A-Z_]+", name) else "this name"
            hint = f" Did you mean {meant}?" if meant else ""
            yield f"{place}{shown} is not a setting of this bot, and is ignored.{hint}"


def _nearest(name: str, likeness: float) -> str | None:
    return next(iter(difflib.get_close_matches(name, _FORMS, n=1, cutoff=likeness)), None)


def _expanded(text: str, variables: Mapping[str, str], setting: str, depth: int = 0) -> str:
    def value(found: re.Match[str]) -> str:
        known = variables.get(found[1] or found[3]) or found[2]
        if known is None or depth > 5:
            raise SetupError(f"{setting} refers to a variable with $, which is not set.")
        inner = _unwrapped(known)
        return inner if "://" in inner else _expanded(inner, variables, setting, depth + 1)

    return _VARIABLE.sub(value, text)


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # Some people call their virtual environment .env.
        return ""
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        encoding = "utf-16"
    else:
        encoding = {0: "utf-16-be", 1: "utf-16-le"}.get(data.find(0), "utf-8")
    # A comment in a legacy encoding does no harm, and neither does the end-of-file mark of DOS.
    return data.decode(encoding, "replace").removesuffix("\x1a")


# Byte-order marks, and what comes along when text is copied from a chat.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")


def _unwrapped(value: str) -> str:
    """Without stray spaces, and the quotes that `docker --env-file` and word processors leave on."""
    value = _INVISIBLE.sub("", value).strip()
    if len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”", "‘’"):
        return value[1:-1].strip()
    return value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _matching(pattern: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        _require(re.fullmatch(pattern, text, re.ASCII))
        return text

    return parse


def _whole_number(highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        _require(0 < int(text) <= highest)
        return int(text)

    return parse


def _switch(text: str) -> bool:
    _require(text.lower() in ("true", "yes", "on", "1", "false", "no", "off", "0"))
    return text.lower() in ("true", "yes", "on", "1")


def _rate(text: str) -> float:
    _require(0 < float(text) < math.inf)
    return float(text)


def _directory(text: str) -> Path:
    _require(min(os.fsencode(text)) >= ord(" "))  # In double quotes, the \n of C:\new is a line break.
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError from None


def _group_ids(text: str) -> frozenset[int]:
    ids = frozenset(map(int, re.findall(r"[^\s,;\[\]]+", text.replace("−", "-"))))
    _require(ids and max(ids) < 0)
    return ids


def _url(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    _require(url.scheme in schemes and url.port != 0 and not re.search(r"[\s#]", text))
    _require(url.path and "://" in text if url.scheme == "unix" else url.hostname)
    return url


def _redis_url(text: str) -> str:
    # Strict, since a bare / or ? in a password would turn part of it into a host that errors then name.
    url = _url(text, "redis", "rediss", "unix")
    _require(url.scheme == "unix" or re.fullmatch(r"/?\d*/?", url.path))
    _require(all(name.isidentifier() for name, _ in parse_qsl(url.query, strict_parsing=True)))
    return text


def _bot_api_url(text: str) -> str:
    url = _url(text, "http", "https")
    _require(not url.query and "@" not in url.netloc)
    return text.rstrip("/")


def _webhook_url(text: str) -> str:
    _url(text, "http", "https")  # Telegram wants https, but a local Bot API server takes either.
    return text


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _public_url(text: str) -> str:
    url = _url(text, "http", "https")
    _require("?" not in text and "@" not in url.netloc)
    if url.scheme == "http":
        _require(is_loopback(text))
    else:
        _require("." in (url.hostname or ""))  # or Telegram refuses every message that has the button
    return url.geturl().rstrip("/")


_PORT = _whole_number(65535), "a port from 1 to 65535"
_RATE = _rate, "a number above zero, such as 20 or 0.5"
_FORMS: dict[str, tuple[Callable[[str], object], str]] = {
    "BOT_TOKEN": (_matching(r"\d+:[\w-]+"), "the whole token from @BotFather: digits, a colon, then letters"),
    "REDIS_URL": (
        _redis_url,
        "like redis://:password@host:6379/0, rediss://… or unix:///path, with the password percent-encoded",
    ),
    "REDIS_TLS_VERIFY": (_switch, "true or false"),
    "PREVIOUS_BOT_ID": (_whole_number(2**53), "the digits before the colon in the previous bot's token"),
    "DATA_DIR": (_directory, "a path with no control characters, and none that this locale lacks"),
    "BOT_API_URL": (_bot_api_url, "an http:// or https:// address with no password or query"),
    "WEBHOOK_URL": (_webhook_url, "the bot's public address, like https://bot.example.org/telegram"),
    "WEBHOOK_SECRET": (_matching(r"[\w-]{1,256}"), "1 to 256 of the characters A-Z, a-z, 0-9, _ and -"),
    "PUBLIC_URL": (
        _public_url,
        "like https://cards.example.org, with no password or query; http:// is only for a loopback address",
    ),
    "PORT": _PORT,
    "METRICS_PORT": _PORT,
    "OPERATOR_ID": (_whole_number(2**53), "a person's numeric Telegram id, not a @name or a group"),
    "ALLOWED_CHATS": (_group_ids, "group ids with their minus signs, like -1001234567890,-987654321"),
    "SENDS_PER_SECOND": _RATE,
    "CHAT_SENDS_PER_SECOND": _RATE,
    "GROUP_SENDS_PER_MINUTE": _RATE,
}
