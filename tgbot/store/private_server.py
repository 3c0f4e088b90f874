"""The bot's own durable Redis, for operators who have none.

Processes agree through file locks, which the kernel releases however their holder dies:

- `server.lock` is held by the server itself, so no process id is ever trusted;
- `users.lock` is shared by all who use the server, so the last to leave can tell;
- `control.lock` is held while anyone starts or stops it.
"""

import asyncio
import fcntl
import logging
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tgbot.settings import SetupError
from tgbot.store import data_files

log = logging.getLogger(__name__)

OPEN_FILES = Path("/proc/self/fd")
_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100  # The kernel's limit is 104 to 108 bytes.
_OPTIONS = {
    "port": "0",
    "unixsocket": _SOCKET,  # Relative to its working directory, so never too long for the server.
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",  # A write that was cut short was never acknowledged.
    "save": "",
    "stream-node-max-entries": "1",  # Or a rewrite would copy deleted updates along with their neighbours.
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}
_POLL = 0.02
_WATCH_EVERY = 0.25
_LONGEST_PAUSE = 4.0
_SILENT_AT_MOST = 10.0
_STOP_WITHIN = 2.0
_NOTE_LENGTH_EVERY = 2.0
_STEADY_AFTER = 30.0  # A server that dies sooner than this is started again ever more slowly.
_LONGEST_LOG = 1 << 20


@asynccontextmanager
async def private_server(data_dir: Path, *, borrow: bool = False) -> AsyncIterator[str]:
    """Keep the server of `data_dir` running, and give the path of its socket.

    The last user to leave stops it, except a borrower who found it running with no users.
    """
    # A directory of our own, since DATA_DIR may be one whose permissions are not ours to change.
    directory = Path.cwd() / data_dir / "redis"
    with ExitStack() as files:
        try:
            directory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            directory.mkdir(mode=0o700, exist_ok=True)
            directory.chmod(0o700)
            users = files.enter_context((directory / "users.lock").open("ab"))
            control = files.enter_context((directory / "control.lock").open("ab"))
            server = _Server(directory, files.enter_context(_socket_path(directory)))
            async with _holding(control):
                leave_running = borrow and server.is_running() and _try_lock(users)
                fcntl.flock(users, fcntl.LOCK_SH)
        except OSError as error:
            raise SetupError(f"Cannot keep data in {data_dir} (DATA_DIR): {error.strerror}.") from None

        try:
            await _ensure_running(server, control)
            watchdog = asyncio.create_task(_watch(server, control))
            try:
                yield server.socket
            finally:
                watchdog.cancel()
                await asyncio.wait([watchdog])
        finally:
            await server.note_length()
            async with _holding(control):
                last = _try_lock(users)
                fcntl.flock(users, fcntl.LOCK_UN)
                if last and not leave_running:
                    await server.stop()


class _Server:
    """The server process, whoever started it. Hold the control lock to look for, start or stop it."""

    def __init__(self, directory: Path, socket: str) -> None:
        self.socket = socket
        self._directory = directory
        self._log = directory / "redis.log"
        self._child: subprocess.Popen[bytes] | None = None
        self._log_start = 0  # where the latest run's lines begin
        self._noted: data_files.Extent | None = None

    def is_running(self) -> bool:
        if self._child:
            self._child.poll()  # Or a dead one would stay as a zombie.
        with self._lock_file() as lock:
            return not _try_lock(lock)

    def start(self) -> None:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not program:
            raise SetupError(
                "Found no redis-server or valkey-server: install one (`make run` does), or set REDIS_URL."
            )
        if os.geteuid() == 0 and self._directory.stat().st_uid != 0:
            # As with `sudo shithead restore`: the bot could not read the files that root would leave.
            raise SetupError(
                f"{self._directory} belongs to another user: run this as that user, not as root."
            )
        if data_files.disk_is_full(self._directory):
            raise SetupError(
                f"The disk that holds {self._directory} is full, so the private Redis cannot run."
            )
        data_files.require_whole(self._directory)
        options = [word for name, value in _OPTIONS.items() for word in (f"--{name}", value)]
        # Newer servers refuse to start in a locale that is not installed.
        environment = os.environ | {"LC_ALL": "C", "BOT_TOKEN": "", "WEBHOOK_SECRET": ""}
        with self._lock_file() as lock, self._log.open("ab") as output:
            if output.tell() > _LONGEST_LOG:
                output.truncate(0)
            self._log_start = output.seek(0, os.SEEK_END)
            fcntl.flock(lock, fcntl.LOCK_EX)
            self._child = subprocess.Popen(
                [Path(program).absolute(), *options],
                cwd=self._directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                umask=0o077,
                start_new_session=True,  # Ctrl-C must not reach it while the bot finishes its work.
            )

    async def stop(self) -> None:
        deadline = time.monotonic() + _STOP_WITHIN
        while self.is_running() and time.monotonic() < deadline:
            await self.ask(b"SHUTDOWN NOSAVE")
            await asyncio.sleep(_POLL)
        if self._child and self._child.poll() is None:
            self._child.kill()  # Safe: all that it acknowledged is on disk.
            self._child.wait()
        elif self.is_running():
            log.warning("The private Redis in %s does not answer, and is left running", self._directory)

    async def ask(self, command: bytes) -> bytes:
        """The first line of the reply, or nothing."""
        with suppress(OSError):
            async with asyncio.timeout(1):
                reader, writer = await asyncio.open_unix_connection(self.socket)
                try:
                    writer.write(command + b"\r\n")
                    return await reader.readline()
                finally:
                    writer.close()
        return b""

    def failure(self, what: str) -> SetupError:
        if self._child and (status := self._child.poll() or 0) < 0:
            return SetupError(f"The private Redis {what}: it was killed by signal {-status}.")
        last_words = self._latest_log().strip().rpartition("\n")[2]
        cause = last_words.split(" # ", 1)[-1].rstrip(".") or "it gave no reason"
        return SetupError(f"The private Redis {what}. From {self._log}: {cause}.")

    async def note_length(self) -> None:
        with suppress(OSError):
            before = data_files.extent(self._directory)
            # An answer shows that what had been written by then has been synced too.
            if before and before != self._noted and (await self.ask(b"PING")).startswith(b"+PONG"):
                data_files.record(self._directory, before)
                self._noted = before

    def report_torn_write(self) -> None:
        if "short read" in self._latest_log():
            log.warning(
                "The private Redis's append-only file ended in the middle of a write, which was dropped. "
                "After a crash or a full disk that loses nothing. Otherwise, restore a backup"
            )

    def _latest_log(self) -> str:
        return self._log.read_bytes()[self._log_start :].decode(errors="replace")

    def _lock_file(self) -> BinaryIO:
        return (self._directory / "server.lock").open("ab")


async def _ensure_running(server: _Server, control: BinaryIO) -> None:
    """Start or adopt the server, and wait until it has loaded its data."""
    started = False
    deadline = time.monotonic() + _SILENT_AT_MOST
    try:
        while not (reply := await server.ask(b"PING")).startswith(b"+PONG"):
            async with _holding(control):
                if not server.is_running():
                    if started:
                        raise server.failure("could not start")
                    server.start()
                    started = True
            if reply.startswith(b"-LOADING"):
                deadline = time.monotonic() + _SILENT_AT_MOST
            elif time.monotonic() > deadline:
                raise server.failure("is running but does not answer")
            await asyncio.sleep(_POLL)
        if started:
            server.report_torn_write()
    except OSError as error:
        raise SetupError(f"The private Redis could not start: {error.strerror}.") from None


async def _watch(server: _Server, control: BinaryIO) -> None:
    failures, complaint = 0, ""
    failed = noted = time.monotonic()
    while True:
        await asyncio.sleep(min(_WATCH_EVERY * max(failures, 1), _LONGEST_PAUSE))
        try:
            async with _holding(control):
                running = server.is_running()
            if not running:
                failures, failed = failures + 1, time.monotonic()
                if not complaint:
                    log.warning("The private Redis has died, and is being started again")
                await _ensure_running(server, control)
            elif time.monotonic() - noted > _NOTE_LENGTH_EVERY:
                noted = time.monotonic()
                await server.note_length()
            complaint = ""
            if time.monotonic() - failed > _STEADY_AFTER:
                failures = 0
        except (SetupError, OSError) as error:
            if str(error) != complaint:
                log.error("%s", complaint := str(error))


def _try_lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@asynccontextmanager
async def _holding(lock: BinaryIO) -> AsyncIterator[None]:
    while not _try_lock(lock):  # noqa: ASYNC110 (the holder is another process)
        await asyncio.sleep(_POLL)
    try:
        yield
    finally:
        fcntl.flock(lock, fcntl.LOCK_UN)


@contextmanager
def _socket_path(directory: Path) -> Iterator[str]:
    """A name for the socket that is short enough to connect to, however deep the directory lies."""
    if len(bytes(directory / _SOCKET)) <= _LONGEST_SOCKET_PATH:
        yield str(directory / _SOCKET)
    elif OPEN_FILES.is_dir():
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            yield f"{OPEN_FILES}/{descriptor}/{_SOCKET}"
        finally:
            os.close(descriptor)
    else:
        with tempfile.TemporaryDirectory(prefix="shithead-") as shortcut:
            link = Path(shortcut, _SOCKET)
            link.symlink_to(directory / _SOCKET)
            yield str(link)
