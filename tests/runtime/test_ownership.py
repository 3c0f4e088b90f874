"""The data belongs to one bot."""

import pytest

from tests.faults.scenes import duel
from tests.runtime.test_backup import back_up, restore
from tgbot.runtime.worker import Worker
from tgbot.sandbox import Sandbox
from tgbot.settings import Settings, SetupError
from tgbot.store import keys


def other_bot(club, url="http://127.0.0.1:9", token="42:other", **settings):
    return Worker(Settings(token, bot_api_url=url, **settings), club.redis, lambda: club.now)


def our_id(club):
    return int(club.telegram.token.partition(":")[0])


@pytest.mark.parametrize("stored_by", ["this release", "the first release", "a restore"])
async def test_another_bot_is_refused_in_one_line_that_says_how_to_move(club, tmp_path, stored_by):
    await duel(club)
    if stored_by == "the first release":
        await club.redis.delete(keys.BOT)
    elif stored_by == "a restore":
        await back_up(club, tmp_path / "file")
        await club.redis.flushall()
        await other_bot(club).prepare_store()
        await restore(club, tmp_path / "file")

    for previous in (None, 7):
        with pytest.raises(SetupError, match=f"^The data .* bot 42.*PREVIOUS_BOT_ID={our_id(club)}.$"):
            await other_bot(club, previous_bot_id=previous).prepare_store()
    await club.worker.prepare_store()


async def test_moving_on_purpose_prompts_afresh_edits_no_old_message_and_stops_the_old_bot(club):
    _, (ann, _), _ = await duel(club)
    async with Sandbox(lambda: club.now, bot_id=42) as telegram:
        new_ann = telegram.person("Ann", started=True)
        assert new_ann.id == ann.id
        worker = other_bot(club, telegram.url, telegram.token, previous_bot_id=our_id(club))
        await worker.start()
        await worker.prepare_store()
        for _ in range(20):
            club.now += 1
            await worker.courier.send_due()
            await worker.courier.tasks.finish()
        await worker.close()

        assert new_ann.chat.find(button="4")
        assert not new_ann.chat.find("backup")
        assert not telegram.calls.count("deleteMessages")
        assert not [call for call in telegram.calls.refusals if call.chat_id == ann.id]
    await other_bot(club).prepare_store()
    with pytest.raises(SetupError, match="belongs to bot 42"):
        await club.worker.poller.poll(0)
