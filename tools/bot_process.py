"""`shithead` as a real process, which sees none of the developer's settings and can reach only loopback."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
UNPACED = dict.fromkeys(("SENDS_PER_SECOND", "CHAT_SENDS_PER_SECOND", "GROUP_SENDS_PER_MINUTE"), 100_000)


async def until(condition, within=30, every=0.02):
    """The condition's first true value."""
    deadline = time.monotonic() + within
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting for line {condition.__code__.co_firstlineno}")
        await asyncio.sleep(every)
    return found


class BotProcess:
    """As a context manager it starts the command, and at the end stops it if it still runs."""

    def __init__(self, sandbox, folder, *words, program=(sys.executable, "-m", "tgbot"), **settings):
        self._command, self._folder = [*program, *(words or ["run"])], folder
        settings = {"BOT_TOKEN": sandbox.token, **UNPACED, **settings, "BOT_API_URL": sandbox.url}
        self._environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}
        self._environment |= {name: str(value) for name, value in settings.items()}
        self._process = self._reader = None
        self.lines = []  # of the latest run, from both streams

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        try:
            await self.stop()
        finally:
            await self.kill()

    @property
    def output(self):
        return "\n".join(self.lines)

    async def start(self):
        self.lines = []
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read())

    async def says(self, text):
        await until(lambda: text in self.output or self._reader.done(), within=60)
        assert text in self.output

    async def running(self):
        await self.says("Running as @")

    async def exit_status(self, within=60):
        async with asyncio.timeout(within):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.terminate()
        return await self.exit_status(within=10)

    async def kill(self):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()
        return await self.exit_status()

    async def _read(self):
        async for line in self._process.stdout:
            self.lines.append(line.decode().rstrip("\n"))
