"""`shithead run` as a real process that starts at once: it is forked from one that has done the imports."""

import asyncio
import multiprocessing
import os
import runpy
import sys
from pathlib import Path

from tools.bot_process import UNPACED, until
from tools.real_redis import free_port


def _run(module, words, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    sys.argv = [module, *words]
    runpy.run_module(module, run_name="__main__")


def fork(module, words, folder, environment, log):
    """A started process, as of `python -m`."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "benchmarks.chaos.preload"])
    process = context.Process(target=_run, args=(module, words, folder, environment, log))
    process.start()
    return process


class ForkedBot:
    """As `tools.bot_process.BotProcess`, it sees none of the developer's settings."""

    def __init__(self, sandbox, folder, redis_url):
        settings = {"BOT_TOKEN": sandbox.token, "BOT_API_URL": sandbox.url, "REDIS_URL": redis_url, **UNPACED}
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        settings |= {"PORT": port, "PUBLIC_URL": self.url}
        self._environment = {name: str(value) for name, value in settings.items()}
        self._folder, self._log = folder, Path(folder, "bot.log")
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def output(self):
        """Of the latest run."""
        return self._log.read_text(errors="replace")

    async def start(self):
        self._log.write_text("")
        self._process = await asyncio.to_thread(
            fork, "tgbot", ["run"], self._folder, self._environment, self._log
        )

    async def running(self):
        await until(lambda: "Running as @" in self.output or not self._process.is_alive(), within=60)
        assert self._process.is_alive(), self.output

    async def stop(self):
        """SIGTERM. Returns the exit status."""
        self._process.terminate()
        return await self._exit_status()

    async def kill(self):
        if self._process.is_alive():
            self._process.kill()
        return await self._exit_status()

    async def _exit_status(self):
        await until(lambda: not self._process.is_alive(), within=10, every=0.005)
        return self._process.exitcode
