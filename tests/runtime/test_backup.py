import asyncio
import stat
from collections import Counter

import pytest
from fakeredis import FakeAsyncRedis, FakeServer
from redis.asyncio import Redis
from redis.exceptions import ConnectionError

from tests.club import DAY
from tests.faults.scenes import RISING, club_on, duel, finish, moves, tap_move
from tests.runtime.workers import running_worker
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.runtime import backups
from tgbot.settings import SetupError
from tgbot.store import codec, keys
from tgbot.store.backup import file as backup_file
from tgbot.store.backup import loading
from tgbot.store.backup.file import Item, Reader, Writer
from tgbot.store.backup.loading import load
from tgbot.store.backup.reading import read_everything
from tgbot.store.codec import document_kinds
from tools.real_redis import RealRedis


@pytest.fixture
async def club():
    with RealRedis() as server:
        async with club_on(server) as club:
            club.server = server
            yield club


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.backup"


async def back_up(club, file):
    return await backups.back_up(club.redis, file, lambda: club.now)


async def restore(club, file):
    with file.open("rb") as opened:
        return await backups.restore(club.redis, Reader(opened, file), club.worker.service)


async def lose_everything(club):
    await club.redis.flushall()
    club.now += 60  # the pacing is lost too
    await club.restart()


async def contents(redis):
    return {key: await redis.dump(key) for key in await redis.keys()}


async def test_after_a_restore_old_buttons_are_dead_all_are_told_and_the_game_finishes(club, file):
    group, (ann, bob), table_id = await duel(club)
    await club.move(ann, table_id, "play 4")
    await back_up(club, file)
    at_the_backup = await club.prompt(bob, table_id)
    await club.move(bob, table_id, "play 4")
    after_the_backup = await club.prompt(ann, table_id)
    await lose_everything(club)
    club.now += 3 * DAY

    assert await restore(club, file) == 1
    await club.wait(10)

    assert await moves(club, table_id) == ["play 4"]
    assert "That turn has passed" in (await club.tap(bob, at_the_backup, "4", version=0)).text
    assert "That turn has passed" in (await club.tap(ann, after_the_backup, "5", version=0)).text
    assert await club.prompt(bob, table_id) is bob.chat.messages[-1] is not at_the_backup
    assert all(chat.find("restored from a backup") for chat in (group, ann.chat, bob.chat))
    await finish(club, group, [ann, bob], table_id)
    # The backup remembers a message that was deleted after it, and tidying that one away finds nothing.
    refusals = club.telegram.calls.refusals
    refusals[:] = [call for call in refusals if "Continued below" not in call.params.get("text", "")]


async def test_lobbies_swaps_and_solo_games_go_on_too(club, file):
    swapping, people, table_id = await club.game(3)
    waiting = await club.group(people)
    old_lobby = await club.lobby(waiting, people)
    await club.say(people[0], "/solo")
    assert await back_up(club, file) >= Counter(table=3, group=2, player=3)
    await lose_everything(club)
    await restore(club, file)
    await club.wait(10)

    assert await club.worker.deadlines.open_tables() == 3
    assert waiting.find(button="Deal") is not old_lobby
    await club.press(people[0], "Deal", waiting)
    await finish(club, swapping, people, table_id)


@pytest.mark.parametrize("delivered", [False, True])
async def test_a_finished_game_keeps_its_expiry_and_its_result_is_sent_once(club, file, delivered):
    group, (ann, bob), table_id = await club.game(2, "sevens")
    await club.rig(table_id, [ann, bob], "4c", "5d 6d")
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    if delivered:
        await club.wait(30)
    await back_up(club, file)
    await lose_everything(club)
    club.now += 30 * DAY
    await restore(club, file)
    await club.settle(patience=30)

    for chat in (group, bob.chat):
        assert sum("1. Ann" in message.text for message in chat.messages) == 1
    for key in (keys.document(("table", table_id)), keys.journal(table_id), keys.cursors(table_id)):
        assert await club.redis.ttl(key) == pytest.approx(60 * DAY, abs=200)
    assert await club.redis.ttl(keys.document(("player", ann.id))) == -1

    await lose_everything(club)
    club.now += 61 * DAY
    assert await restore(club, file) == 0


async def test_a_backup_shows_one_moment_however_much_is_played_while_it_is_read(club):
    _, people, table_id = await duel(club)
    await club.redis.mset({keys.document(("player", number)): b"filler" for number in range(1, 700)})
    await club.redis.rpush(keys.OUTAGES, "1 2")
    saved, batches = {}, []
    async for items in read_everything(club.redis, lambda: club.now):
        saved |= {item.name: item for item in items}
        batches.append(items)
        if "outages" in saved:  # the last read
            continue
        await club.move(people[(len(batches) - 1) % 2], table_id, RISING[len(batches) - 1])
        newcomers = await club.people(1)
        await club.lobby(await club.group(newcomers), newcomers)

    assert len(batches) > 3
    documents = [key for kind in document_kinds() for key in await club.redis.keys(f"sh:{kind}:*")]
    for key in documents:
        assert saved[key.decode().removeprefix("sh:")].values == [await club.redis.get(key)]
    assert saved[f"journal:{table_id}"].values == await club.redis.lrange(keys.journal(table_id), 0, -1)
    assert saved["outages"].values == [b"1 2"]
    assert not await club.redis.keys("sh:backup:*")


async def test_two_backups_at_once_take_turns_and_only_the_owner_may_read_them(club, file):
    await duel(club)
    other = file.with_name("other")
    first, second = await asyncio.gather(back_up(club, file), back_up(club, other))

    assert first == second
    assert {stat.S_IMODE(path.stat().st_mode) for path in file.parent.iterdir()} == {0o600}


async def test_a_backup_that_fails_leaves_the_last_one_and_no_draft(club, file):
    await club.people(1)
    await back_up(club, file)
    last = file.read_bytes()
    club.server.kill()
    with pytest.raises(ConnectionError):
        await back_up(club, file)

    assert [path.read_bytes() for path in file.parent.iterdir()] == [last]


async def test_a_backup_that_has_lost_track_of_changes_gives_up(club):
    await club.people(1)
    with pytest.raises(SetupError, match="Run it again"):
        async for _ in read_everything(club.redis, lambda: club.now):
            await club.redis.delete("sh:backup:running")


async def test_a_backup_replaces_no_other_kind_of_file(club, file):
    file.write_text("BOT_TOKEN=precious")
    with pytest.raises(SetupError, match="not a backup"):
        await back_up(club, file)

    assert file.read_text() == "BOT_TOKEN=precious"


async def test_any_changed_missing_or_added_byte_is_refused(club, file):
    await club.people(1)
    await back_up(club, file)
    await lose_everything(club)
    sound = file.read_bytes()
    places = range(len(sound))
    flipped = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in places]
    for spoilt in [*flipped, *(sound[:at] for at in places), sound + b"\n"]:
        file.write_bytes(spoilt)
        with pytest.raises(SetupError, match="Nothing was changed"):
            await restore(club, file)

    assert not await club.redis.keys()


@pytest.mark.parametrize("module, name", [(backup_file, "VERSION"), (codec, "FORMAT"), (codec, "REVISION")])
async def test_a_backup_from_a_newer_release_is_refused(club, file, monkeypatch, module, name):
    with monkeypatch.context() as newer:
        newer.setattr(module, name, getattr(module, name) + 1)
        await back_up(club, file)

    with pytest.raises(SetupError, match="newer release"):
        await restore(club, file)


async def test_a_target_with_any_document_is_refused_and_unchanged(club, file):
    await duel(club)
    await back_up(club, file)
    await lose_everything(club)
    await club.people(1)
    before = await contents(club.redis)
    with pytest.raises(SetupError, match="already holds"):
        await restore(club, file)

    assert await contents(club.redis) == before


async def test_an_unreadable_table_is_carried_over_as_it_is(club, file):
    await duel(club)
    await club.redis.set("sh:table:broken", b"\x01junk")
    await club.redis.rpush("sh:table:stray", "junk")
    await back_up(club, file)
    await lose_everything(club)
    await restore(club, file)

    assert await club.redis.get("sh:table:broken") == b"\x01junk"
    assert await club.redis.lrange("sh:table:stray", 0, -1) == [b"junk"]
    assert await club.worker.deadlines.open_tables() == 1


class Dying(Redis):
    """A client whose process is killed after so many commands."""

    commands_left = 0

    async def execute_command(self, *words, **options):
        self.commands_left -= 1
        if self.commands_left < 0:
            raise ConnectionError
        return await super().execute_command(*words, **options)


async def test_a_restore_cut_short_at_any_point_can_be_run_again(club, file):
    _, (ann, _), table_id = await duel(club)
    await back_up(club, file)
    old_token = (await club.table(table_id)).seats[0].token
    for commands in range(100):
        await club.redis.flushall()
        async with Dying.from_url(club.server.url) as dying:
            dying.commands_left = commands
            try:
                with file.open("rb") as opened:
                    await backups.restore(dying, Reader(opened, file), club.worker.service)
                break
            except ConnectionError:
                await restore(club, file)
        assert (await club.table(table_id)).seats[0].token != old_token
        assert not await club.redis.keys("sh:restore:*")
    await club.settle()

    assert 5 < commands < 99
    assert await club.prompt(ann, table_id)


async def test_a_starting_worker_completes_a_restore_that_was_cut_short(club, file):
    group, _, _ = await duel(club)
    await back_up(club, file)
    await lose_everything(club)
    with file.open("rb") as opened:
        await load(club.redis, Reader(opened, file), club.now)

    async with running_worker(club.telegram, club.server):
        await group.expect("restored from a backup")


async def test_a_backup_moves_between_different_servers(club, file):
    _, _, table_id = await duel(club)
    await back_up(club, file)
    journal = await club.journal(table_id)
    club.redis = FakeAsyncRedis(server=FakeServer())
    await club.restart()
    await restore(club, file)

    assert (await club.journal(table_id))[:-1] == journal


async def test_a_week_of_daily_backups_is_kept_and_an_empty_store_displaces_none(club, tmp_path):
    folder = tmp_path / "backups"
    club.settings["data_dir"] = tmp_path
    await club.restart()
    await club.people(1)
    await club.worker.housekeeping.back_up()
    (folder / "mine.backup").touch()
    for _ in range(18):
        club.now += DAY / 2
        await club.worker.housekeeping.back_up()
    await club.redis.flushall()
    club.now += 10 * DAY
    await club.worker.housekeeping.back_up()

    week = [f"2027-01-{day}.backup" for day in range(14, 21)]
    assert sorted(path.name for path in folder.iterdir()) == [*week, "mine.backup"]
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


async def test_a_daily_backup_that_cannot_be_written_is_reported(club, tmp_path, caplog):
    (tmp_path / "backups").touch()
    club.settings["data_dir"] = tmp_path
    await club.people(1)
    worker = club.new_worker()
    await worker.housekeeping.back_up()

    assert "The daily backup failed" in caplog.text
    assert worker.alerts.digest()


@pytest.mark.parametrize("jump", [24, -400])
async def test_a_jump_of_the_clock_displaces_one_backup_and_its_own_goes_in_the_end(club, tmp_path, jump):
    async def back_up_after(days):
        club.now += days * DAY
        await club.worker.housekeeping.back_up()
        return {path.name for path in tmp_path.glob("backups/*")}

    club.settings["data_dir"] = tmp_path
    await club.restart()
    await club.people(1)
    for _ in range(7):
        week = await back_up_after(1)

    assert len(await back_up_after(jump) & week) == 6
    assert await back_up_after(1 - jump) == {f"2027-01-{day}.backup" for day in range(13, 20)}


async def test_every_kind_of_document_is_saved_and_timers_are_set_again(club, file):
    board = LiveMessage("-5:board:", wake_at=club.now + DAY)
    await club.worker.service.run(lambda work: work.add(board))
    names = [keys.document((kind, "7")) for kind in document_kinds()]
    await club.redis.mset(dict.fromkeys([*names, b"sh:player:\xff"], b"anything"))
    await back_up(club, file)
    await lose_everything(club)
    await restore(club, file)

    assert await club.redis.exists(*names) == len(names)
    assert await club.worker.deadlines.earliest() == board.wake_at
    club.worker.alerts.told(damaged := club.worker.alerts.digest())
    assert [report.what for report in damaged] == ["damaged"]


def test_the_writer_writes_only_what_the_reader_takes(file):
    huge = Item("journal:endless", "list", None, [bytes(1 << 20)] * 257)
    with file.open("w+b") as opened:
        writer = Writer(opened)
        for unsound in (Item("stray", "string", None, [b""]), Item("cursors:x", "hash", None, [b"odd"])):
            with pytest.raises(SetupError, match="cannot be saved"):
                writer.add([unsound])
        writer.add([huge])
        writer.seal()
        assert Reader(opened, file).checksum
    file.unlink()


async def test_a_large_restore_goes_in_small_steps(club, file):
    journal = [b"%d" % number for number in range(9000)]
    await club.redis.mset({keys.document(("player", number)): b"filler" for number in range(6000)})
    await club.redis.set("sh:table:long", b"filler")
    await club.redis.rpush(keys.journal("long"), *journal)
    await back_up(club, file)
    await lose_everything(club)
    sizes = []

    class Watched(Redis):
        async def execute_command(self, *words, **options):
            sizes.append(sum(str(word).count("player:") for word in words))
            return await super().execute_command(*words, **options)

    async with Watched.from_url(club.server.url) as watched:
        with file.open("rb") as opened:
            await load(watched, Reader(opened, file), club.now)

    assert max(sizes) <= 500
    assert len(await club.redis.keys("sh:player:*")) == 6000
    assert await club.redis.lrange(keys.journal("long"), 0, -1) == journal


async def test_nothing_acts_on_half_a_backup(club, file, monkeypatch):
    def cut_short(items):
        yield [next(items)]
        raise ConnectionError

    _, _, table_id = await duel(club)
    await back_up(club, file)
    await club.people(1)
    await back_up(club, other := file.with_name("other"))
    await lose_everything(club)
    with monkeypatch.context() as patch, pytest.raises(ConnectionError):
        patch.setattr(loading, "_batches", cut_short)
        await restore(club, file)

    for refused in (club.worker.prepare_store(), back_up(club, other), restore(club, other)):
        with pytest.raises(SetupError, match=r"not finished|part of another"):
            await refused
    with pytest.raises(ConnectionError):
        await club.worker.service.run(lambda work: work.add(LiveMessage("1:any:")))
    await restore(club, file)
    assert await club.table(table_id)
