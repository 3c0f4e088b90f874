import pytest
from telegram.error import ChatMigrated


def statuses(updates):
    return [u["my_chat_member"]["new_chat_member"]["status"] for u in updates if "my_chat_member" in u]


async def test_who_can_be_written_to_in_private(api, bob):
    assert await api.refusal(bob.chat) == "403 Forbidden: bot can't initiate conversation with a user"
    bob.start()
    bob.block()
    assert await api.refusal(bob.chat) == "403 Forbidden: bot was blocked by the user"
    bob.unblock()
    await api.send(bob.chat)
    bob.delete_account()
    assert await api.refusal(bob.chat) == "403 Forbidden: user is deactivated"
    assert statuses(await api.news()) == ["kicked", "member"]


async def test_the_bot_comes_and_goes(tg, api, ann):
    club = tg.group("Club", ann)
    assert "chat not found" in await api.refusal(club)
    club.add_bot()
    club.mute_bot()
    assert "not enough rights" in await api.refusal(club)
    club.unmute_bot()
    await api.send(club)
    club.remove_bot()
    assert "403 Forbidden: bot was kicked" in await api.refusal(club)
    club.add_bot()
    await api.ok("leaveChat", chat_id=club.id)
    assert "403 Forbidden: bot is not a member" in await api.refusal(club)
    updates = await api.news()
    assert statuses(updates) == ["member", "restricted", "member", "kicked", "member", "left"]
    assert updates[1]["message"]["new_chat_members"][0]["id"] == tg.bot_id


async def test_privacy_mode(api, club, ann):
    ann.say("chatter", club)
    ann.say("a reply", club, reply_to=await api.send(club))
    ann.say("/NEW", club)
    club.bare_commands_arrive = False
    ann.say("/bare", club)
    ann.say("/new@shithead_bot", club)
    club.promote_bot()
    ann.say("overheard", club)
    heard = [update["message"]["text"] for update in await api.news() if "message" in update]
    assert heard == ["a reply", "/NEW", "/new@shithead_bot", "overheard"]


async def test_unusual_senders_and_edits(bot, club, ann, bob):
    ann.say("/new", club, anonymous=True)
    bob.say("/new", club, channel="News")
    bob.edit(bob.say("new", club), "/new")
    anonymous, channel, edit = await bot.get_updates()
    assert (anonymous.effective_user.id, anonymous.message.sender_chat.id) == (1087968824, club.id)
    assert channel.message.sender_chat.type == "channel"
    assert edit.edited_message.entities[0].type == "bot_command"
    with pytest.raises(ValueError, match="not an admin"):
        bob.say("/new", club, anonymous=True)


async def test_members(tg, bot, club, ann, bob):
    cat, dan = tg.person("Cat"), tg.person("Dan")
    cat.join(club)
    dan.join(club)
    club.promote(bob)
    cat.leave(club)
    club.ban(dan)
    found = [(await bot.get_chat_member(club.id, person.id)).status for person in (ann, bob, cat, dan)]
    assert found == ["creator", "administrator", "left", "kicked"]
    assert [admin.user.id for admin in await bot.get_chat_administrators(club.id)] == [ann.id, bob.id]
    assert [u.message.left_chat_member.id for u in (await bot.get_updates())[2:]] == [cat.id, dan.id]


@pytest.mark.parametrize("updates", [True, False])
async def test_migration(tg, bot, ann, updates):
    club = tg.group("Club", ann, kind="group")
    club.add_bot()
    tg.updates.drop_all()
    before = await bot.send_message(club.id, "before")
    club.migrate(updates=updates)
    with pytest.raises(ChatMigrated) as error:
        await bot.send_message(before.chat_id, "after")
    assert error.value.new_chat_id == club.id != before.chat_id
    assert (await bot.send_message(club.id, "after")).chat.type == "supergroup"
    messages = [update.message for update in await bot.get_updates() if not update.my_chat_member]
    news = [(message.migrate_to_chat_id, message.migrate_from_chat_id) for message in messages]
    assert news == ([(club.id, None), (None, before.chat_id)] if updates else [])


async def test_topics(tg, api, ann):
    forum = tg.group("Forum", ann, kind="forum")
    forum.add_bot()
    cards = forum.topic("Cards")
    said = ann.say("/new", cards).update["message"]
    assert (said["message_thread_id"], said["is_topic_message"]) == (cards.id, True)
    assert "message_thread_id" not in ann.say("/new", forum).update["message"]
    assert "thread not found" in await api.refusal(forum, message_thread_id=1)
    cards.close()
    assert "TOPIC_CLOSED" in await api.refusal(forum, message_thread_id=cards.id)
    cards.reopen()
    message = await api.send(forum, message_thread_id=cards.id)
    assert cards.messages[-1] is message
    cards.delete()
    assert message.deleted
    assert "thread not found" in await api.refusal(forum, message_thread_id=cards.id)
