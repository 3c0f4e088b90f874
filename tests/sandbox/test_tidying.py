import pytest
from telegram.error import BadRequest

HOUR = 3600


async def test_a_batch_skips_missing_messages_and_holds_a_hundred(api, bot, ann):
    first, second, kept = [await api.send(ann.chat) for _ in range(3)]
    ids = [first.id, second.id, *range(1000, 1098)]
    assert "too many" in await api.error("deleteMessages", chat_id=ann.id, message_ids=[*ids, 2000])
    assert "not specified" in await api.error("deleteMessages", chat_id=ann.id, message_ids=[])
    await bot.delete_messages(ann.id, ids)
    assert ann.chat.messages == [kept]


async def test_one_message_of_48_hours_fails_its_batch(api, bot, ann, clock):
    old = await api.send(ann.chat)
    clock.time += 1
    recent = await api.send(ann.chat)
    clock.time += 48 * HOUR - 1
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_messages(ann.id, [recent.id, old.id])
    assert ann.chat.messages == [old, recent]
    await bot.delete_messages(ann.id, [recent.id])
    assert ann.chat.messages == [old]


async def test_deleting_what_others_wrote_in_a_group_needs_the_right(bot, club, ann):
    said = ann.say("mine", club)
    club.promote_bot(can_delete_messages=False)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_message(club.id, said.id)
    club.promote_bot()
    await bot.delete_message(club.id, said.id)
    assert said.deleted


async def test_deleted_messages_stay_on_record_with_their_times(api, bot, ann, clock):
    gone = await api.send(ann.chat, "gone")
    clock.time += HOUR
    await bot.delete_message(ann.id, gone.id)
    said = ann.say("still here")
    assert ann.chat.all_messages == [gone, said]
    assert gone.deleted_at - gone.sent_at == HOUR
    assert ann.chat.transcript(full=True) == (
        "[2027-01-15 08:00, deleted 2027-01-15 09:00] Shithead 🔔:\n  gone\n\n"
        "[2027-01-15 09:00] Ann:\n  still here\n"
    )


async def test_pins_in_a_group(api, bot, club):
    first, second = await api.send(club), await api.send(club)
    club.promote_bot()
    with pytest.raises(BadRequest, match="enough rights"):
        await bot.pin_chat_message(club.id, first.id)
    club.promote_bot(can_pin_messages=True)
    await bot.pin_chat_message(club.id, second.id)
    await bot.pin_chat_message(club.id, first.id, disable_notification=True)
    assert club.pinned == [first, second]
    assert [notice.silent for notice in club.messages[-2:]] == [False, True]
    assert (await bot.get_updates())[-1].message.pinned_message.message_id == first.id
    await bot.unpin_chat_message(club.id)
    assert club.pinned == [first]
    await bot.delete_message(club.id, first.id)
    assert club.pinned == []
    club.demote_bot()
    with pytest.raises(BadRequest, match="enough rights"):
        await bot.unpin_chat_message(club.id, second.id)
