import asyncio
import errno
import os
import shutil
import signal
import sys
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import pytest
from redis.exceptions import RedisError

from tgbot.settings import Settings, SetupError
from tgbot.store import private_server
from tgbot.store.connection import connect, durability_warnings
from tools.bot_process import until

BOT = """
import asyncio, pathlib, signal, sys
from tgbot.settings import Settings
from tgbot.store.connection import connect

async def main():
    interrupted = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, interrupted.set)
    async with connect(Settings("1:token", data_dir=pathlib.Path(sys.argv[1]))) as redis:
        await redis.set("game", "dealt")
        print((await redis.info())["process_id"], flush=True)
        await interrupted.wait()
        await asyncio.sleep(0.2)  # Long enough for a server that was interrupted too to go.
        print((await redis.info())["process_id"], flush=True)

asyncio.run(main())
"""
ROOT = Path(__file__).parents[2]


@pytest.fixture
def settings(tmp_path):
    return Settings("1:token", data_dir=tmp_path / "my data?")


async def pid_of(redis):
    return (await redis.info("server"))["process_id"]


def is_running(settings):
    """The server removes its socket when it is stopped."""
    return (settings.data_dir / "redis" / "redis.sock").exists()


def append_only_file(settings):
    return max(settings.data_dir.rglob("*.aof"))


async def start_bot(settings):
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", BOT, settings.data_dir, cwd=ROOT, stdout=-1, start_new_session=True
    )
    return bot, int(await bot.stdout.readline())


async def replacement_of(pid, redis):
    async with asyncio.timeout(30):
        while True:
            with suppress(RedisError):
                if (new := await pid_of(redis)) != pid:
                    return new
            await asyncio.sleep(0.02)


async def test_it_is_durable_private_and_stopped_on_exit(settings):
    async with connect(settings) as redis:
        await redis.set("game", "dealt")
        pid = await pid_of(redis)
        assert await redis.config_get("appendfsync") == {"appendfsync": "always"}
        assert (await redis.info("server"))["tcp_port"] == 0
        assert await durability_warnings(redis) == []
        for path in settings.data_dir, settings.data_dir / "redis", append_only_file(settings):
            assert path.stat().st_mode & 0o077 == 0
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    async with connect(settings) as redis:
        assert await redis.get("game") == b"dealt"


@pytest.mark.parametrize("has_proc", [True, False])
async def test_the_directory_may_be_too_deep_for_a_socket(tmp_path, monkeypatch, has_proc):
    if not has_proc:
        monkeypatch.setattr(private_server, "OPEN_FILES", tmp_path / "missing")
    settings = Settings("1:token", data_dir=tmp_path / ("deep" * 40))
    async with connect(settings) as redis:
        assert await redis.ping()
        assert is_running(settings)
    assert not is_running(settings)


async def test_ctrl_c_spares_it_until_the_bot_has_finished(settings):
    bot, pid = await start_bot(settings)
    os.killpg(bot.pid, signal.SIGINT)
    assert int(await bot.stdout.readline()) == pid
    assert await bot.wait() == 0
    assert not is_running(settings)


async def test_after_kill_9_a_borrower_leaves_it_and_the_next_bot_adopts_it(settings):
    bot, pid = await start_bot(settings)
    bot.kill()
    await bot.wait()
    for borrow in True, False:
        async with connect(settings, borrow=borrow) as redis:
            assert await pid_of(redis) == pid
            assert await redis.get("game") == b"dealt"
        assert is_running(settings) == borrow


@pytest.mark.parametrize("torn_write", [b"", b"*3\r\n$3\r\nSET\r\n$4\r\nga"])
async def test_it_is_restarted_when_it_dies(settings, torn_write):
    async with connect(settings) as redis:
        await redis.set("game", "dealt")
        pid = await pid_of(redis)
        with append_only_file(settings).open("ab") as file:
            file.write(torn_write)
        os.kill(pid, signal.SIGKILL)
        await replacement_of(pid, redis)
        assert await redis.get("game") == b"dealt"
    assert not is_running(settings)


@pytest.mark.parametrize("borrow", [False, True])
async def test_two_users_share_it_and_the_last_stops_it(settings, borrow):
    async with AsyncExitStack() as first:
        pid = await pid_of(await first.enter_async_context(connect(settings)))
        async with connect(settings, borrow=borrow) as redis:
            await first.aclose()
            assert await pid_of(redis) == pid
    assert not is_running(settings)


async def test_bots_that_start_and_stop_together_have_one_server(settings):
    bots = await asyncio.gather(*(start_bot(settings) for _ in range(3)))
    for bot, _ in bots:
        bot.send_signal(signal.SIGINT)
    assert [await bot.wait() for bot, _ in bots] == [0, 0, 0]
    assert len({pid for _, pid in bots}) == 1
    assert not is_running(settings)


async def test_a_borrower_leaves_things_as_they_were(settings):
    async with connect(settings, borrow=True) as redis:
        await redis.set("game", "restored")
    assert not is_running(settings)
    async with connect(settings) as redis:
        pid = await pid_of(redis)
        async with connect(settings, borrow=True) as borrowed:
            assert await borrowed.get("game") == b"restored"
        assert await pid_of(redis) == pid


async def test_damaged_data_is_reported_and_left_untouched(settings):
    async with connect(settings) as redis:
        await redis.set("game", "dealt")
    file = append_only_file(settings)
    damaged = b"rubbish\r\n" + file.read_bytes()
    file.write_bytes(damaged)
    with pytest.raises(SetupError, match=r"^The private Redis could not start.*check-aof.*$"):
        async with connect(settings):
            pass
    assert file.read_bytes() == damaged


async def test_either_program_will_do_but_one_is_needed(settings, tmp_path, monkeypatch):
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="no redis-server or valkey-server"):
        async with connect(settings):
            pass
    (tmp_path / "valkey-server").symlink_to(program)
    async with connect(settings) as redis:
        assert await redis.ping()


async def test_an_unusable_directory_is_named(settings):
    settings.data_dir.write_text("a file")
    with pytest.raises(SetupError, match="DATA_DIR"):
        async with connect(settings):
            pass


async def test_root_does_not_start_it_on_another_users_data(settings, monkeypatch):
    directory = settings.data_dir / "redis"
    directory.mkdir(parents=True)
    os.chown(directory, os.geteuid() or 12345, -1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with pytest.raises(SetupError, match="not as root"):
        async with connect(settings, borrow=True):
            pass


@pytest.mark.parametrize("cut", ["inside a write", "between writes", "all of it"])
async def test_a_file_that_has_lost_its_end_is_refused_until_the_operator_accepts_that(settings, cut):
    async with connect(settings) as redis:
        await redis.set("game", "dealt")
        early = append_only_file(settings).stat().st_size
        await redis.set("game", "won")
    if cut == "all of it":
        shutil.rmtree(append_only_file(settings).parent)
    else:
        os.truncate(append_only_file(settings), early + 9 * (cut == "inside a write"))
    with pytest.raises(SetupError, match=r"append-only file (has lost|is missing).*delete") as refusal:
        async with connect(settings):
            pass

    os.remove(str(refusal.value).rpartition("delete ")[2].rstrip("."))  # noqa: PTH107
    async with connect(settings) as redis:
        assert await redis.get("game") == (None if cut == "all of it" else b"dealt")


async def test_a_torn_last_write_is_dropped_with_a_warning_once(settings, caplog):
    async with connect(settings) as redis:
        await redis.set("game", "dealt")
    with append_only_file(settings).open("ab") as file:
        file.write(b"*3\r\n$3\r\nSE")
    for _ in range(2):
        async with connect(settings) as redis:
            assert await redis.get("game") == b"dealt"

    assert caplog.text.count("in the middle of a write") == 1


async def test_on_a_full_disk_it_waits_for_room_names_the_disk_and_keeps_its_log(
    settings, monkeypatch, caplog
):
    tries = []

    def no_room(**_):
        tries.append(1)
        raise OSError(errno.ENOSPC, "No space left on device")

    async with connect(settings) as redis:
        pid, log = await pid_of(redis), settings.data_dir / "redis" / "redis.log"
        with log.open("a") as file:
            file.write("its last words\n")
        with monkeypatch.context() as full:
            full.setattr("tempfile.TemporaryFile", no_room)
            os.kill(pid, signal.SIGKILL)
            await until(lambda: len(tries) >= 3)
            with pytest.raises(RedisError):
                await redis.ping()
        await replacement_of(pid, redis)

    assert caplog.text.count("is full") == caplog.text.count("has died") == 1
    assert "its last words" in log.read_text()
