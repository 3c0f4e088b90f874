"""A real, throwaway Redis for tests of races and durability."""

import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path


class RealRedis:
    """`with RealRedis() as server:` runs one at `server.url`. `options` are more command-line words.

    The address and the data outlast `kill` and `restart`; only with `fsync` does the data outlast a
    power cut too, which makes writes as slow as in production.
    """

    def __init__(self, *options: str, tcp: bool = False, fsync: bool = False):
        self._program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not self._program:
            raise RuntimeError("These tests need redis-server or valkey-server: `make test` installs one.")
        # Not pytest's tmp_path, which can be too long for a socket.
        self.directory = Path(tempfile.mkdtemp(prefix="redis-"))
        self.socket = self.directory / "redis.sock"
        self.port = free_port() if tcp else 0
        self.url = f"redis://127.0.0.1:{self.port}" if tcp else f"unix://{self.socket}"
        self._options = [
            *("--bind", "127.0.0.1", "--port", str(self.port), "--unixsocket", str(self.socket)),
            *("--save", "", "--appendonly", "yes", "--appendfsync", "always" if fsync else "no"),
            *options,
        ]
        self._process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    def start(self) -> None:
        """Returns once the data is loaded."""
        assert self._process is None or self._process.poll() is not None, "already running"
        log = self.directory / "redis.log"
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                [self._program, *self._options], cwd=self.directory, stdout=output, stderr=output
            )
        deadline = time.monotonic() + 30
        while not self._is_ready():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Redis did not start:\n{log.read_text()}")
            time.sleep(0.01)

    def kill(self) -> None:
        """kill -9."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def close(self) -> None:
        """Kill it and delete its data."""
        self.kill()
        shutil.rmtree(self.directory, ignore_errors=True)

    def _is_ready(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            try:
                probe.connect(str(self.socket))
                probe.sendall(b"PING\r\n")
                reply = probe.recv(100)
            except OSError:
                return False
        return bool(reply) and not reply.startswith(b"-LOADING")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
