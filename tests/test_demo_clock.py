"""The demo's clock, under a worker that is running by itself."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from tests.club import DAY, HOUR, MINUTE, at, open_club
from tgbot.runtime.demo_clock import DemoClock
from tgbot.settings import Settings


@asynccontextmanager
async def running_game(folder):
    """Ann, in London, has been on turn since 20:00, with six hours on her clock."""
    async with open_club(FakeAsyncRedis(server=FakeServer()), start="2027-01-11 20:00") as club:
        _, people, table_id = await club.game(zone="Europe/London")
        await club.rig(table_id, people, "4h 9s Kd / 5h / 6h", "4s 9d Ks / 5s / 6s", pile="4d")
        clock, stopping = DemoClock(club.now), asyncio.Event()
        club.telegram.flood.enabled = False
        settings = Settings(club.telegram.token, bot_api_url=club.telegram.url, data_dir=folder)
        worker = clock.new_worker(settings, club.redis)
        sent = []
        club.telegram.subscribe(lambda message: message.edited or sent.append((clock.now(), message)))
        polls = club.telegram.calls.count("deleteWebhook")
        running = asyncio.create_task(worker.run(stopping))
        try:
            await club.telegram.wait_for(lambda: club.telegram.calls.count("deleteWebhook") > polls, 60)
            yield clock, people[0], sent
        finally:
            stopping.set()
            await running
        assert not worker.alerts.digest(), "the skip was taken for an outage or a fault of the clock"


async def test_a_skip_meets_the_morning_and_the_timeout_on_the_way(tmp_path):
    async with running_game(tmp_path) as (clock, ann, sent):
        await clock.skip(DAY)

        def when(text):
            return next(time for time, message in sent if message.chat is ann.chat and text in message.text)

        assert when("☀️") == pytest.approx(at("2027-01-12 08:00"), abs=5 * MINUTE)
        assert when("out of time") == pytest.approx(at("2027-01-12 11:00"), abs=5 * MINUTE)
        assert clock.now() >= at("2027-01-12 20:00")


async def test_a_skip_stops_when_its_condition_holds(tmp_path):
    async with running_game(tmp_path) as (clock, _, sent):
        await clock.skip(DAY, lambda: bool(sent))

        assert at("2027-01-12 08:00") <= clock.now() < at("2027-01-12 08:00") + HOUR
