import pytest


@pytest.fixture(autouse=True)
def limits(tg):
    tg.flood.enabled = True


async def test_a_chat_takes_a_burst_of_three_then_one_a_second(api, ann, clock):
    message = await api.send(ann.chat)
    await api.send(ann.chat)
    await api.ok("editMessageText", chat_id=ann.id, message_id=message.id, text="edits count")
    for _ in range(3):
        assert await api.refusal(ann.chat) == "429 Too Many Requests: retry after 1"
        clock.time += 1
        await api.send(ann.chat)


async def test_a_group_takes_twenty_in_any_minute(api, club, clock):
    for _ in range(20):
        await api.send(club)
        clock.time += 2
    assert (await api.reply("sendMessage", chat_id=club.id, text="a"))["parameters"] == {"retry_after": 20}
    clock.time += 20
    await api.send(club)
    assert "retry after 2" in await api.refusal(club)


async def test_thirty_in_any_second_in_all(tg, api, ann, clock):
    for _ in range(30):
        await api.send(tg.person("P", started=True).chat)
    clock.time += 0.9
    assert "429" in await api.refusal(ann.chat)
    clock.time += 0.1
    await api.send(ann.chat)
    assert [call.status for call in tg.calls.refusals] == [429]
