"""Real processes. Each costs a second to start, so each test follows one through a whole story."""

import asyncio
import os
import re
import shlex
import signal
import sys

import pytest
from redis.asyncio import Redis

from tgbot.sandbox.tapper import sensible_move
from tools.bot_process import ROOT, BotProcess, until
from tools.party import Party
from tools.real_redis import RealRedis, free_port


async def dealt(sandbox):
    party = Party(sandbox, 2, "sevens short")
    await party.deal()
    return party, await party.prompts()


async def accepted(person, prompt, version=-1):
    return not (await person.tap(prompt, "Ready", version=version).answered(within=30)).text


async def private_redis_pid(folder):
    async with Redis(unix_socket_path=str(folder / "data/redis/redis.sock")) as redis:
        return (await redis.info("server"))["process_id"]


async def test_with_no_redis_url_the_same_buttons_work_after_a_stop_a_kill_and_a_dead_redis(
    sandbox, tmp_path_factory
):
    folder = tmp_path_factory.mktemp("p")
    party = Party(sandbox, 3, "sevens")
    async with BotProcess(sandbox, folder) as bot:
        await party.deal()
        first, second, third = zip(party.people, await party.prompts(), strict=True)
        assert await bot.stop() == 0
        await bot.start()
        assert await accepted(*first)
        await bot.says("Backed up")
        await bot.kill()
        await bot.start()
        assert await accepted(*second)
        os.kill(await private_redis_pid(folder), signal.SIGKILL)
        assert await accepted(*third)
        assert await bot.stop() == 0

    assert "The private Redis has died" in bot.output
    assert len(list(folder.glob("data/backups/*.backup"))) == 1
    assert not (folder / "data/redis/redis.sock").exists()


async def test_moving_from_the_private_redis_to_a_hosted_one_run_by_the_procfile(sandbox, tmp_path):
    async def command(*words, **settings):
        async with BotProcess(sandbox, tmp_path, *words, BOT_TOKEN="", **settings) as process:
            return await process.exit_status(), process.lines

    async with BotProcess(sandbox, tmp_path):
        party, (old_prompt, _) = await dealt(sandbox)
        assert await command("backup", "games") == (0, ["Saved to games. Tables: 1, groups: 1, players: 2."])

    python, *words = shlex.split((ROOT / "Procfile").read_text().removeprefix("worker:"))
    assert python == "python"
    options = ["--requirepass", "sesame-9876", "--maxclients", "20", "--maxmemory-policy", "allkeys-lru"]
    with RealRedis(*options, "--appendonly", "no", tcp=True) as hosted:
        url = hosted.url.replace("//", "//:sesame-9876@")
        assert (await command("restore", "games", REDIS_URL=url))[0] == 0
        heroku = BotProcess(
            sandbox, tmp_path, *words, program=[sys.executable], REDIS_URL=url, DYNO="worker.1"
        )
        async with heroku as bot:
            await party.group.expect("restored from a backup", within=30)
            await until(lambda: old_prompt.deleted_at or not sensible_move(old_prompt))
            assert not await accepted(party.people[0], old_prompt, version=0)
            party.play_on()
            await party.result()

    assert "no append-only persistence" in bot.output
    assert "may evict games" in bot.output
    assert not re.search(f"sesame|{sandbox.token.partition(':')[2]}|[♠♥♦♣]", bot.output)


async def test_sigterm_finishes_the_work_in_hand_and_does_not_wait_for_a_hung_call(sandbox, server, tmp_path):
    ann, bob = sandbox.person("Ann"), sandbox.person("Bob")
    async with (
        BotProcess(sandbox, tmp_path, REDIS_URL=server.url) as bot,
        Redis.from_url(server.url) as redis,
    ):
        hung = sandbox.faults.add("hang", chat=bob.chat)
        bob.start()
        await until(lambda: hung.hits)
        sandbox.faults.latency = 0.6
        ann.start()
        while not await redis.exists(f"sh:player:{ann.id}"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

        assert await bot.stop() == 0  # which waits for ten seconds at most
        assert ann.chat.bot_messages
        assert not await redis.exists(f"sh:notes:{ann.id}")
        assert await redis.exists(f"sh:notes:{bob.id}")
        assert bot.lines[-1].endswith("Stopped")


@pytest.mark.parametrize(
    "words, settings, complaint",
    [
        ("run", {"BOT_TOKEN": ""}, "BOT_TOKEN is not set"),
        ("run", {"BOT_TOKEN": "123:not-the-right-token-at-all"}, "Telegram rejects BOT_TOKEN"),
        ("run", {"PORT": "eighty"}, "PORT must be"),
        ("run", {"REDIS_URL": "redis://:not-the-password@127.0.0.1:{port}"}, "it is unreachable"),
        ("backup games", {}, "nothing to back up"),
        ("restore games", {}, "Cannot read games"),
    ],
)
async def test_a_bad_set_up_gives_one_line(sandbox, tmp_path, words, settings, complaint):
    settings = {name: value.format(port=free_port()) for name, value in settings.items()}
    async with BotProcess(sandbox, tmp_path, *words.split(), **settings) as bot:
        assert await bot.exit_status() == 1

    (line,) = bot.lines
    assert complaint in line
    assert "not-the" not in line
