"""The log: one line a record on stderr, with no secrets and no exception messages.

An exception's message may quote hidden cards or what someone typed, so only its type and frames are
shown. To log a message that is known to be harmless, pass `str(error)`.
"""

import logging
import re
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePath
from urllib.parse import parse_qsl, unquote, urlsplit

from tgbot.settings import Settings, SetupError

_NOISY = ("aiohttp", "asyncio", "httpcore", "httpx", "PIL", "redis", "telegram")
_LINE_BREAKING = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_MOST_FRAMES = 30
_MOST_LINKED = 8

log = logging.getLogger(__name__)


def configure_logging(settings: Settings) -> None:
    """Route all logging, warnings and uncaught exceptions through the one safe format."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_SafeLine(settings))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for name in _NOISY:
        logging.getLogger(name).setLevel(logging.WARNING)
    logging.captureWarnings(True)
    # python-telegram-bot sets this off by itself, on every 429.
    warnings.filterwarnings("ignore", ".*attribute `retry_after` will be of type")
    sys.excepthook = lambda _kind, error, _frames: _log_uncaught(error)
    sys.unraisablehook = lambda event: _log_uncaught(event.exc_value)
    threading.excepthook = lambda event: _log_uncaught(event.exc_value)


def _log_uncaught(error: BaseException | None) -> None:
    log.critical("Uncaught exception", exc_info=error)


def redactor(settings: Settings) -> Callable[[str], str]:
    """A function that takes the settings' secrets out of a text."""
    secrets = sorted(filter(None, _secrets(settings)), key=len, reverse=True)
    return partial(re.compile("|".join(map(_any_spelling, secrets))).sub, "[redacted]") if secrets else str


class _SafeLine(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._redact = redactor(settings)

    def format(self, record: logging.LogRecord) -> str:
        text = _message(record)
        if record.exc_info and record.exc_info[1]:
            text += " | " + " | ".join(_describe(record.exc_info[1]))
        text = self._redact(text)
        text = _LINE_BREAKING.sub(lambda found: repr(found[0])[1:-1], text)
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        return f"{when} {record.levelname} {record.name}: {text}"


def _secrets(settings: Settings) -> Iterator[str | None]:
    yield settings.bot_token
    # The digits before the colon are the bot's public id, so the rest alone gives the token away.
    key = settings.bot_token.partition(":")[2]
    yield key if len(key) >= 16 else None
    yield settings.webhook_secret
    yield settings.webhook_url
    url = urlsplit(settings.redis_url or "")
    yield url.password
    yield unquote(url.password or "")
    yield from (value for name, value in parse_qsl(url.query) if name.endswith("password"))


def _any_spelling(secret: str) -> str:
    """A pattern for the secret, with any of its characters percent-encoded or escaped by `repr`."""

    def spellings(character: str) -> str:
        encoded = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode(errors="replace"))
        plain = r"[ +]" if character == " " else re.escape(character)
        escape = r"\\?" if character in "\\'" else ""
        return f"(?:(?i:{encoded})|{escape}{plain})"

    return "".join(map(spellings, secret))


def _message(record: logging.LogRecord) -> str:
    template = str(_without_message(record.msg))
    library = record.name.partition(".")[0]
    if library == "asyncio":
        # It goes on to quote a callback's arguments, or the failed task with its exception.
        return re.split(r"[\n(]", template, maxsplit=1)[0]
    if library == "telegram" or not record.args:
        return template  # That library's arguments are whole updates and replies.
    arguments = tuple(map(_without_message, record.args)) if isinstance(record.args, tuple) else record.args
    try:
        return template % arguments
    except (TypeError, ValueError, KeyError):
        return template  # Left to itself, logging would print the arguments unredacted.


def _without_message(value: object) -> object:
    if isinstance(value, BaseException) and not isinstance(value, SetupError):
        return _type_name(value)
    return value


def _type_name(error: BaseException) -> str:
    kind = type(error)
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def _describe(first: BaseException) -> Iterator[str]:
    """The exception and those behind it, each with its frames from the innermost outwards."""
    waiting = [("", first)]
    seen: set[int] = set()
    while waiting and len(seen) < _MOST_LINKED:
        link, error = waiting.pop(0)
        if id(error) in seen:
            continue
        seen.add(id(error))
        frames = [
            f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-3:])}:{line} {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        where = " at " + " < ".join(frames[::-1][:_MOST_FRAMES]) if frames else ""
        yield f"{link}{_without_message(error)}{where}"
        if isinstance(error, BaseExceptionGroup):
            waiting += [("including ", member) for member in error.exceptions]
        if error.__cause__:
            waiting.append(("caused by ", error.__cause__))
        elif error.__context__ and not error.__suppress_context__:
            waiting.append(("while handling ", error.__context__))
