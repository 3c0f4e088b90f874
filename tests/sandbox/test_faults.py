import asyncio

import pytest
from telegram.error import TelegramError


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
@pytest.mark.parametrize("carry_out", [False, True])
@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (429, "Flood control"),
        (502, "Bad Gateway"),
        ("garbage", "Invalid server response"),
        ("close", "httpx"),
    ],
)
async def test_a_fault_strikes_matching_calls_a_number_of_times(tg, bot, club, ann, reply, error, carry_out):
    tg.faults.add(reply, "sendMessage", chat=ann.chat, times=1, carry_out=carry_out)
    await bot.send_message(club.id, "elsewhere")
    with pytest.raises(TelegramError, match=error):
        await bot.send_message(ann.id, "struck")
    await bot.send_message(ann.id, "spared")
    assert [message.text for message in ann.chat.messages] == ["struck"] * carry_out + ["spared"]
    assert tg.calls.refusals == []


async def test_an_edit_can_hang_and_land_after_a_later_one(tg, bot, ann):
    sent = await bot.send_message(ann.id, "first")
    with tg.faults.add("hang", when=lambda call: call.params.get("text") == "old", carry_out="late") as fault:
        hanging = asyncio.create_task(sent.edit_text("old"))
        await tg.wait_for(lambda: fault.hits)
        await sent.edit_text("new")
        assert not hanging.done()
    with pytest.raises(TelegramError):
        await hanging
    assert [version.text for version in ann.chat.find().history] == ["first", "new", "old"]


async def test_latency_holds_a_call_back(tg, api, ann):
    tg.faults.latency = 3600
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(api.send(ann.chat), 0.05)
    assert ann.chat.messages == []
