"""Becoming the operator, and what the bot does for them."""

import logging
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.club import DAY, HOUR, open_club
from tgbot.chat.delivery.menus import fill_profile
from tgbot.chat.screens.bot_profile import description
from tgbot.cli import app
from tgbot.runtime.lasting_disk import data_dir_warning
from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.backup.reading import holds_documents
from tgbot.version import VERSION
from tgbot.wording.language import LANGUAGES, language


@pytest.fixture
def start(caplog):
    """Start a new worker, and return the link that it logs."""
    caplog.set_level(logging.INFO)

    async def start(club):
        caplog.clear()
        await club.restart()
        await club.worker.prepare_store()
        await club.worker.greet_operator()
        await club.settle()
        return next(iter(re.findall(r"https://t\.me/\S+", caplog.text)), None)

    return start


async def follow(club, person, link):
    person.open_link(link)
    await club.settle()
    return person.chat.bot_messages[-1].text


async def status(club, person):
    (reply,) = await club.say(person, "/status")
    return reply.text


@pytest.mark.parametrize("allowed", [[], [-1]])
async def test_the_link_makes_one_person_the_operator(start, allowed):
    async with open_club(allowed_chats=frozenset(allowed)) as club:
        olga, eve = club.telegram.person("Olga"), club.telegram.person("Eve")
        link, other_workers = await start(club), await start(club)
        assert not await holds_documents(club.redis)  # so a restore is still possible
        assert link.partition("operator_")[2].encode() not in await club.redis.get("sh:operator:0")

        assert "has expired" in await follow(club, eve, link[:-2])
        assert "You are this bot's operator" in await follow(club, olga, link)
        for used in (link, other_workers):
            assert "has been used" in await follow(club, eve, used)
        assert await start(club) is None
        assert VERSION in await status(club, olga)
        assert VERSION not in await status(club, eve)

        club.worker.alerts.fault()
        await club.worker.digests.send_due()
        assert olga.chat.find("For the operator")


async def test_a_link_expires_and_operator_id_wins(club, start):
    olga, eve = await club.people(["Olga", "Eve"])
    late = await start(club)
    await club.wait(HOUR)
    assert "has expired" in await follow(club, eve, late)

    link = await start(club)
    club.settings["operator_id"] = olga.id
    assert await start(club) is None
    assert "has expired" in await follow(club, eve, link)

    del club.settings["operator_id"]
    await follow(club, eve, await start(club))
    club.settings["operator_id"] = olga.id
    await start(club)
    assert VERSION in await status(club, olga)
    assert VERSION not in await status(club, eve)


async def test_an_operator_who_is_forgotten_is_one_no_more(club, start):
    olga = club.telegram.person("Olga")
    await follow(club, olga, await start(club))
    assert VERSION in await status(club, olga)
    await club.say(olga, "/forget")
    await club.press(olga, "Delete my data")

    assert VERSION not in await status(club, olga)
    assert await start(club)


async def test_each_version_is_told_once_as_soon_as_the_operator_can_be_reached(club, start, monkeypatch):
    olga = club.telegram.person("Olga")
    club.settings["operator_id"] = olga.id
    await start(club)
    await club.say(olga, "/start")
    for version in (VERSION, VERSION, "9.9.9", "9.9.9"):
        for module in ("tgbot.runtime.operator", "tgbot.chat.screens.operator"):
            monkeypatch.setattr(f"{module}.VERSION", version)
        await start(club)

    assert re.findall(r"started with version (\S+)\. ", olga.chat.transcript()) == [VERSION, "9.9.9"]


def test_the_command_tells_its_version():
    assert CliRunner().invoke(app, ["--version"]).output == f"shithead {VERSION}\n"


async def test_status_counts_by_day_and_week_and_names_the_last_backup(club, tmp_path):
    people = await club.people(2)
    club.settings |= {"operator_id": people[0].id, "data_dir": tmp_path}
    await club.restart()
    group = await club.group(people, kind="group")
    await club.deal(group, people, "none")
    group.migrate()
    await club.settle()
    first = await status(club, people[0])
    await club.worker.housekeeping.back_up()
    club.now += 6 * DAY
    await club.people(["Cleo"])
    sixth = await status(club, people[0])
    club.now += DAY
    seventh = await status(club, people[0])
    await club.restart()

    assert "New players: 2 · 2 · 2\nNew groups: 1 · 1 · 1\nGames dealt: 1 · 1 · 1" in first
    assert "Last backup: none yet" in first
    assert "New players: 1 · 3 · 3\nNew groups: 0 · 1 · 1\nGames dealt: 0 · 1 · 1" in sixth
    assert "Last backup: 6 days ago" in sixth
    assert "New players: 0 · 1 · 3\nNew groups: 0 · 0 · 1\nGames dealt: 0 · 0 · 1" in seventh


async def test_a_damaged_counter_stops_nobody(club):
    await club.redis.set(keys.COUNTS, "text")
    (ann,) = await club.people(1)

    assert ann.chat.find("I deal")


async def test_telegram_takes_the_profile_in_every_language(club):
    await fill_profile(club.worker.telegram)

    for code in LANGUAGES:
        reader = club.telegram.person(code, language_code=code)
        assert club.telegram.profile.description(reader) == description(language(code))


async def test_only_what_is_empty_is_filled_and_the_operators_words_are_never_hidden(club, monkeypatch):
    for text in ("description", "short_description"):
        monkeypatch.setattr(f"tgbot.chat.delivery.menus.{text}", lambda _: f"Ours in {_.code}")
    profile = club.telegram.profile
    profile.descriptions["el"] = "Δικό μου"
    await fill_profile(club.worker.telegram)

    assert (profile.descriptions[""], profile.descriptions["el"]) == ("Ours in en", "Δικό μου")
    assert (profile.short_descriptions[""], profile.short_descriptions["el"]) == ("Ours in en", "Ours in el")

    club.telegram.calls.clear()
    await fill_profile(club.worker.telegram)
    assert not club.telegram.calls.count("setMyDescription", "setMyShortDescription")

    profile.short_descriptions[""] = "Mine"
    await fill_profile(club.worker.telegram)
    assert set(filter(None, profile.short_descriptions.values())) == {"Mine"}


async def test_add_me_to_a_group_works_for_an_ordinary_member(club):
    ann, owner = await club.people(2)
    group = club.telegram.group("Club", owner, ann)
    ann.open_group_link(ann.chat.find(button="Add me to a group"), group)
    await club.wait(5)

    assert group.bot_messages
    assert not group.bot_may("can_pin_messages")


@pytest.mark.parametrize(
    ("mounts", "mark", "environ", "expected"),
    [
        (["/ ext4"], "", {}, None),
        (["/ ext4"], "", {"DYNO": "worker.1"}, "next restart or deploy"),
        (["/ ext4"], "", {"FLY_APP_NAME": "cards"}, "on no volume"),
        (["/ btrfs"], ".dockerenv", {}, "on no volume"),
        (["/ overlay", "/my ext4"], "", {}, "on no volume"),
        (["/ overlay", r"/my\040data ext4"], ".dockerenv", {}, None),
        (["/ ext4", r"/my\040data tmpfs"], "", {}, "in memory"),
    ],
)
def test_a_data_dir_that_will_be_lost_gets_a_warning(tmp_path, mounts, mark, environ, expected):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/mounts").write_text("".join(f"device {each} rw 0 0\n" for each in mounts))
    (tmp_path / mark).touch()
    warning = data_dir_warning(Settings("", data_dir=Path("/my data/games")), environ, tmp_path)

    assert expected in warning if expected else warning is None
