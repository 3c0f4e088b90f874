"""Logging is set up for a whole process, so the cases run in one of their own."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = r"""
import asyncio, logging, threading, warnings
from urllib.parse import quote, quote_plus
from tgbot.monitoring.logs import configure_logging
from tgbot.settings import Settings, SetupError

token, password = "123456:SECRET-of-the-bot_0123456789", "SECRET p@ss/'é"
url = f"redis://:{quote(password, safe='')}@cache"
configure_logging(Settings(token, redis_url=url, webhook_secret="SECRET-hook"))
log = logging.getLogger("tgbot.case")

def deal(hand="HIDDEN"):
    raise ValueError(f"{hand} {token}")

async def deal_later():
    deal()

async def forget_failures():
    asyncio.create_task(deal_later())
    asyncio.get_running_loop().call_soon(deal, "HIDDEN")
    await asyncio.sleep(0)

log.info("plain %s %d%%", "table k3x9", 5)
for secret in token, token[7:], password, "SECRET-hook":
    log.info("spelt %s %s %s %s", secret, quote(secret), quote_plus(secret), quote(quote(secret)))
log.info("address %s", url)
log.info("typed %s", "one\ntwo\x1b[2J")
log.info("mismatched %d", token)
log.debug("chatter")
logging.getLogger("httpx").info("chatter")
logging.getLogger("telegram.Bot").critical("library got %r", {"text": "HIDDEN"})
try:
    try:
        deal()
    except ValueError as error:
        log.warning("argument %s %r", error, error)
        raise ExceptionGroup("HIDDEN", [KeyError("HIDDEN")]) from error
except Exception:
    log.exception("chained")
log.error("setup %s", SetupError("PORT must be a port."))
warnings.warn(token)
asyncio.run(forget_failures())
thread = threading.Thread(target=deal)
thread.start()
thread.join()
deal()
"""


@pytest.fixture(scope="module")
def log():
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", PROGRAM], cwd=root, capture_output=True, text=True)
    assert run.stdout == ""
    return run.stderr


def line(log, word):
    (found,) = [line for line in log.splitlines() if f": {word}" in line]
    return found


def test_each_record_is_one_line(log):
    assert line(log, "plain").endswith("Z INFO tgbot.case: plain table k3x9 5%")
    assert line(log, "typed").endswith(r"one\ntwo\x1b[2J")
    assert all(line.split()[0].endswith("Z") for line in log.splitlines())


def test_secrets_are_redacted_in_every_spelling(log):
    assert "SECRET" not in log
    assert log.count("spelt" + " [redacted]" * 4 + "\n") == 4
    assert line(log, "address").endswith("redis://:[redacted]@cache")
    assert line(log, "mismatched").endswith("%d")


def test_an_exception_shows_types_and_frames_but_no_message(log):
    assert "HIDDEN" not in log
    assert line(log, "argument").endswith("ValueError 'ValueError'")
    assert "| including KeyError | caused by ValueError at <string>:13 deal < " in line(log, "chained")


def test_a_setup_error_keeps_its_message(log):
    assert line(log, "setup").endswith("PORT must be a port.")


def test_failures_that_nobody_caught_are_logged(log):
    assert "ValueError at" in line(log, "Task exception was never retrieved")
    assert "ValueError at" in line(log, "Exception in callback")
    assert log.count("Uncaught exception | ValueError at") == 2


def test_libraries_report_only_trouble(log):
    assert "chatter" not in log
    assert "CRITICAL telegram.Bot" in line(log, "library got")
