"""Each check passes on a sound set-up and fails on a broken one, against the sandbox and a real Redis."""

import os
import shutil
import time
from io import BytesIO
from random import Random

import pytest
from aiohttp import ClientSession
from PIL import Image
from redis.asyncio import Redis

from tgbot.actions import operator
from tgbot.model.player import Player
from tgbot.runtime.backup_folder import BackupFolder
from tgbot.runtime.doctor import samples, storage
from tgbot.runtime.doctor.examination import examine
from tgbot.service import Service
from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.connection import connect
from tgbot.store.documents import Documents
from tgbot.wording.language import LANGUAGES, language
from tools.bot_process import BotProcess, until
from tools.real_redis import RealRedis, free_port

HOUR = 3600


class Report(dict):
    """Each subject's verdict."""

    def __init__(self, passed, lines):
        super().__init__((line[6:].partition(":")[0], line[:5].strip()) for line in lines[:-1])
        self.text = "\n".join(lines)
        self.failed = {subject for subject, verdict in self.items() if verdict == "FAIL"}
        assert passed == (not self.failed)


@pytest.fixture
def doctor(sandbox, server, tmp_path, monkeypatch):
    # Whether the test's own folder is in a container is not the point here.
    real = storage.data_dir_warning
    monkeypatch.setattr(storage, "data_dir_warning", lambda *given: real(*given, root=tmp_path))

    async def doctor(group=None, ahead=0, environ=(), **changes):
        usual = {"bot_token": sandbox.token, "redis_url": server.url, "data_dir": tmp_path}
        settings = Settings(**usual | changes, bot_api_url=sandbox.url, chat_sends_per_second=1e6)
        lines = []
        passed = await examine(settings, dict(environ), lambda: time.time() + ahead, group, lines.append)
        return Report(passed, lines)

    return doctor


@pytest.fixture
def quick_pictures(monkeypatch):
    def picture(view):
        Image.new("L", (8, 8), sum(view.me.profile.language.encode()) % 256).save(png := BytesIO(), "PNG")
        return png.getvalue()

    monkeypatch.setattr(samples, "picture_of", picture)


@pytest.fixture
async def redis(server):
    async with Redis.from_url(server.url) as redis:
        yield redis


def service_of(redis):
    return Service(Documents(redis), time.time, Random(1))


async def test_a_sound_set_up_passes_and_nothing_is_taken_or_written(doctor, sandbox, redis, tmp_path):
    olga = sandbox.person("Olga", started=True)
    group = sandbox.group("Club", olga)
    group.add_bot()
    group.promote_bot(can_pin_messages=True, can_manage_tags=True)

    def appoint(work):
        work.add(Player(olga.id))
        operator.open_link(work, "secret")
        operator.claim(work, None, "secret", olga.id)

    await service_of(redis).run(appoint)
    await BackupFolder(tmp_path, time.time).write_daily(redis)
    waiting, writes = len(sandbox.updates.waiting()), (await redis.info())["rdb_changes_since_last_save"]

    report = await doctor(group.id)

    assert report.pop("App") == "skip"
    assert set(report.values()) == {"ok"}, report.text
    assert {f"Longest prompt, {language(code).name}" for code in LANGUAGES} < set(report)
    assert len(sandbox.updates.waiting()) == waiting > 0
    assert not sandbox.calls.count("getUpdates", "setWebhook", "deleteWebhook")
    assert (await redis.info())["rdb_changes_since_last_save"] == writes
    notice, prompt, *_, picture, file = olga.chat.bot_messages
    assert "made-up game" in notice.text
    assert "earlier moves" in prompt.text
    assert sum(map(len, prompt.buttons)) > 50
    assert picture.photo
    assert file.document
    assert not group.bot_messages


async def test_a_rejected_token_or_a_dead_api_fails_and_redis_is_still_checked(doctor, sandbox):
    rejected = await doctor(bot_token="123:not-the-right-token-at-all")
    sandbox.faults.add(502)
    away = await doctor()

    for report, words in ((rejected, "Copy it again"), (away, "network")):
        assert (report.failed, report["Redis"], report["Messages"]) == ({"Token"}, "ok", "skip")
        assert words in report.text


async def test_a_bot_that_may_not_join_groups_fails(doctor, sandbox):
    sandbox.profile.can_join_groups = False

    assert (await doctor()).failed == {"Groups"}


async def test_topics_in_private_chats_fail(doctor, sandbox):
    sandbox.profile.has_topics_enabled = True

    assert (await doctor()).failed == {"Topics"}


@pytest.mark.parametrize(("ahead", "words"), [(90, "ahead of"), (-90, "behind")])
async def test_a_wrong_clock_fails(doctor, ahead, words):
    report = await doctor(ahead=ahead)

    assert report.failed == {"Clock"}
    assert words in report.text


async def test_a_webhook_that_is_missing_foreign_or_dead_fails_and_is_never_shown(doctor, sandbox):
    url = f"{sandbox.url}/hush-hush"  # which answers 404
    missing = await doctor(webhook_url=url)
    async with ClientSession() as http:

        async def call(method, **parameters):
            async with http.post(f"{sandbox.url}/bot{sandbox.token}/{method}", json=parameters) as reply:
                return (await reply.json())["result"]

        await call("setWebhook", url=url)
        sound, foreign = await doctor(webhook_url=url), await doctor(webhook_url=f"{url}/ours")
        unwanted = await doctor()
        sandbox.person("Ann").start()
        while "last_error_date" not in await call("getWebhookInfo"):
            pass
    dead = await doctor(webhook_url=url)
    sandbox.faults.add(500, "getWebhookInfo")

    assert sound["Webhook"] == "ok"
    for report in (missing, foreign, unwanted, dead, await doctor()):
        assert report.failed == {"Webhook"}
        assert "hush" not in report.text
    assert "cannot deliver" in dead.text


@pytest.mark.parametrize(
    ("setting", "value", "subject"),
    [
        ("appendonly", "no", "Persistence"),
        ("maxmemory-policy", "allkeys-lru", "Eviction"),
        ("maxmemory", 1, "Redis"),
        ("requirepass", "sesame", "Redis"),
    ],
)
async def test_a_badly_set_redis_fails(doctor, redis, setting, value, subject):
    await redis.config_set(setting, value)

    assert (await doctor()).failed - {"Backup"} == {subject}


async def test_a_replica_fails(doctor):
    with RealRedis(tcp=True) as primary, RealRedis("--replicaof", "127.0.0.1", str(primary.port)) as replica:
        assert "It is a replica" in (await doctor(redis_url=replica.url)).text


async def test_a_cluster_fails(doctor):
    with RealRedis("--cluster-enabled", "yes", "--cluster-port", str(free_port()), tcp=True) as cluster:
        report = await doctor(redis_url=cluster.url)

    assert report["Redis"] == "FAIL"
    assert "cluster mode" in report.text


async def test_a_redis_that_is_too_old_fails(doctor, monkeypatch):
    monkeypatch.setattr("tgbot.store.connection._OLDEST_VERSION", (99, 0))

    assert "or newer" in (report := await doctor()).text
    assert report["Redis"] == "FAIL"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (("SET", keys.BOT, 42), "PREVIOUS_BOT_ID=42"),
        (("SET", "sh:seen:42:0", 1), "PREVIOUS_BOT_ID=42"),
        (("SET", keys.LOADING, 1), "restore"),
        (("HSET", keys.FORMAT, "format", 9, "revision", 0), "newer release"),
    ],
)
async def test_data_that_this_bot_cannot_use_fails(doctor, redis, command, words):
    await redis.execute_command(*command)
    report = await doctor()

    assert report.failed == {"Data"}
    assert words in report.text
    assert ((await doctor(previous_bot_id=42))["Data"] == "ok") == ("42" in words)


async def test_a_disk_that_is_nearly_full_or_cannot_be_written_fails(doctor, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert (await doctor(data_dir=tmp_path / "file/data")).failed == {"Disk"}

    usage = shutil.disk_usage(tmp_path)._replace(free=5 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert (await doctor()).failed == {"Disk"}


async def test_a_missing_or_old_backup_fails_unless_the_host_can_keep_none(doctor, redis, tmp_path):
    assert (await doctor())["Backup"] == "ok"
    await service_of(redis).run(lambda work: work.add(Player(7)))
    assert (await doctor()).failed == {"Backup"}
    await BackupFolder(tmp_path, lambda: time.time() - 30 * HOUR).write_daily(redis)
    assert (await doctor()).failed == {"Backup"}

    heroku = await doctor(environ={"DYNO": "run.1"})
    assert (heroku["Volume"], heroku["Backup"], heroku.failed) == ("warn", "warn", set())
    assert (await doctor(environ={"DYNO": "run.1"}, redis_url=None)).failed >= {"Volume"}


async def test_the_private_redis_is_neither_created_nor_started_twice(doctor, tmp_path, monkeypatch):
    assert (await doctor(redis_url=None))["Redis"] == "skip"
    assert not os.listdir(tmp_path)  # noqa: PTH208

    async with connect(Settings("", data_dir=tmp_path)) as running:
        before = await running.info()
        monkeypatch.setenv("PATH", "")  # so that no other could be started
        assert (await doctor(redis_url=None))["Persistence"] == "ok"
        assert (await running.info())["run_id"] == before["run_id"]
    assert (await doctor(redis_url=None, data_dir=tmp_path / "new")).failed == {"Redis"}


@pytest.mark.usefixtures("quick_pictures")
async def test_each_kind_of_message_that_telegram_refuses_is_reported(doctor, sandbox):
    olga = sandbox.person("Olga", started=True)
    group = sandbox.group("Club", olga)
    group.add_bot()
    sandbox.faults.add(400, "sendMessage", when=lambda call: "Σειρά" in call.params["text"].title())
    sandbox.faults.add(400, "editMessageMedia", "editMessageText", "deleteMessages", "getChatMember")
    sandbox.faults.add(400, "sendDocument", description=f"Bad Request: {sandbox.token}\nis wrong")
    report = await doctor(group.id, operator_id=olga.id)

    assert report.failed == {
        *("Longest prompt, Ελληνικά", "Edit of a picture", "File", "Edit", "Deletion"),
        *("Group, edit", "Group, file", "Group, membership", "Group, deletion"),
    }
    assert sandbox.token.partition(":")[2] not in report.text

    sandbox.faults.clear()
    sandbox.faults.add(429, "sendDocument", times=1)
    sandbox.faults.add(400, "sendPhoto")
    assert (await doctor(group.id, operator_id=olga.id)).failed == {"Picture", "Group, picture"}


@pytest.mark.usefixtures("quick_pictures")
async def test_chats_that_the_bot_cannot_write_to_fail_and_optional_rights_only_warn(doctor, sandbox):
    olga = sandbox.person("Olga")
    group = sandbox.group("Club", olga, kind="group")
    outside = await doctor(group.id, operator_id=olga.id)
    group.add_bot()
    plain = await doctor(group.id, allowed_chats=frozenset([-1]))
    group.mute_bot()
    muted = await doctor(group.id)

    assert outside.failed == {"Operator", "Group, text"}
    assert "press Start" in outside.text
    assert "add the bot" in outside.text
    assert not plain.failed
    assert plain["Group, pins"] == plain["Group, tags"] == plain["Group, allowed"] == "warn"
    assert muted.failed == {"Group, text"}
    assert "Let the bot send" in muted.text


async def test_the_command_beside_a_running_bot_whose_log_gave_the_link(sandbox, server, tmp_path):
    olga = sandbox.person("Olga")
    async with BotProcess(sandbox, tmp_path, REDIS_URL=server.url) as bot:
        await bot.says("It works once")
        olga.open_link(bot.output.partition("It works once: ")[2].split()[0])
        await until(lambda: olga.chat.find("You are this bot's operator"))
        async with BotProcess(sandbox, tmp_path, "doctor", "--chat", "-5", REDIS_URL=server.url) as run:
            assert await run.exit_status() == 1

    assert "ok    Picture: Telegram took it." in run.lines
    assert run.lines[-1].endswith("Group, text.")
    assert sandbox.token.partition(":")[2] not in bot.output + run.output
    assert "Another process" not in bot.output
