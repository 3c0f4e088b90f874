"""What changes when an admin or the operator flips a switch, and what a Mini App needs."""

import pytest
from telegram import MenuButtonWebApp, WebAppInfo

from tests.sandbox.clients import keyboard, link_button
from tgbot.chat.intake.trimming import trim

APP = "https://cards.example/app"


def app_button(url=APP):
    return {"inline_keyboard": [[{"text": "Open", "web_app": {"url": url}}]]}


async def test_with_topics_off_a_thread_is_ignored_and_only_the_chat_says_so(tg, api, ann):
    forum = tg.group("Forum", ann, kind="forum")
    forum.add_bot()
    cards = forum.topic("Cards")
    old = await api.send(forum, message_thread_id=cards.id, reply_markup=keyboard("Go"))

    def as_stored():
        _, said = trim(ann.say("/table", cards).update, tg.bot_id)
        _, tapped = trim(ann.tap(old, "Go").update, tg.bot_id)
        return {
            (each["chat"].get("is_forum"), each.get("is_topic_message")) for each in (said, tapped["message"])
        }

    assert as_stored() == {(True, True)}
    forum.switch_topics(on=False)
    assert as_stored() == {(None, None)}
    assert (await api.send(forum, message_thread_id=cards.id)).thread_id is None


async def test_topics_in_private_chats(tg, api, ann):
    assert not (await api.ok("getMe"))["has_topics_enabled"]
    tg.profile.has_topics_enabled = True
    topic = ann.chat.open_topic("Cards")

    assert (await api.ok("getMe"))["has_topics_enabled"]
    assert ann.say("/hand").update["message"]["message_thread_id"] == topic
    assert (await api.send(ann.chat)).thread_id is None
    assert (await api.send(ann.chat, message_thread_id=topic)).thread_id == topic


async def test_each_pin_leaves_a_line_that_only_the_right_to_delete_removes(api, bot, club):
    club.promote_bot(can_pin_messages=True, can_delete_messages=False)
    first, second = [await api.send(club, text) for text in ("first", "second")]
    for message in (second, first):
        await bot.pin_chat_message(club.id, message.id)
    lines = [each for each in club.messages if "pinned" in each.text]

    assert len(lines) == 2
    assert "can't be deleted" in await api.error("deleteMessage", chat_id=club.id, message_id=lines[0].id)
    assert (await bot.get_chat(club.id)).pinned_message.text == "second"
    await bot.unpin_chat_message(club.id, second.id)
    assert (await bot.get_chat(club.id)).pinned_message.text == "first"
    club.promote_bot(can_pin_messages=True)
    assert await bot.delete_message(club.id, lines[0].id)


async def test_left_may_only_mean_that_the_bot_is_no_admin(bot, club, ann, bob):
    async def status(person):
        return (await bot.get_chat_member(club.id, person.id)).status

    club.members_seem_left = True
    assert [await status(ann), await status(bob)] == ["creator", "left"]
    club.promote_bot()
    assert await status(bob) == "member"
    club.demote_bot()
    club.ban(bob)
    assert await status(bob) == "kicked"


async def test_a_link_that_asks_for_rights_upgrades_a_basic_group_and_the_promotion_comes_first(tg, api, ann):
    group, link = tg.group("Club", ann, kind="group"), "https://t.me/shithead_bot?startgroup=x"
    ann.open_group_link(link, group)
    old_id, old = group.id, await api.send(group)
    await api.news()
    assert group.kind == "group"

    ann.open_group_link(f"{link}&admin=pin_messages", group)

    _, promotion, farewell, *_ = await api.news()
    assert promotion["my_chat_member"]["new_chat_member"]["can_pin_messages"]
    assert promotion["my_chat_member"]["chat"]["id"] == farewell["message"]["migrate_to_chat_id"] == group.id
    edit = await api.reply("editMessageText", chat_id=old_id, message_id=old.id, text="new")
    send = await api.reply("sendMessage", chat_id=old_id, text="new")
    assert (edit["ok"], edit.get("parameters")) == (False, None)
    assert send["parameters"] == {"migrate_to_chat_id": group.id}


async def test_commands_are_read_back_by_scope_and_language(bot):
    await bot.set_my_commands([("new", "Neu")], language_code="de")

    assert [each.description for each in await bot.get_my_commands(language_code="de")] == ["Neu"]
    assert await bot.get_my_commands() == ()


async def test_an_app_button_is_for_private_chats_and_https(api, club, ann):
    message = await api.send(ann.chat, reply_markup=app_button())

    assert (await ann.tap(message, "Open")).url == APP
    assert await api.send(ann.chat, reply_markup=app_button("http://127.0.0.1:8080/app"))
    assert "BUTTON_TYPE_INVALID" in await api.refusal(club, reply_markup=app_button())
    assert "Only HTTPS" in await api.refusal(ann.chat, reply_markup=app_button("http://cards.example"))


async def test_an_app_link_works_in_a_group_and_tells_the_bot_nothing(tg, api, club, ann):
    link = "https://t.me/shithead_bot?startapp="
    message = await api.send(club, reply_markup=link_button("Open", f"{link}t-1"))

    await ann.tap(message, "Open")
    assert ann.open_app_link(message) == "t-1"
    assert tg.all_confirmed
    assert "BUTTON_URL_INVALID" in await api.refusal(club, reply_markup=link_button("Open", f"{link}a.b"))
    with pytest.raises(ValueError, match="StartLink"):
        ann.open_link(message)


async def test_a_chats_menu_button_falls_back_on_the_bots(tg, bot, ann, bob):
    assert (await bot.get_chat_menu_button()).type == "commands"
    await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(APP)))
    await bot.set_chat_menu_button(ann.id, MenuButtonWebApp("Spielen", WebAppInfo(APP)))

    assert [tg.profile.menu_button(person).text for person in (ann, bob)] == ["Spielen", "Play"]
    await bot.set_chat_menu_button(ann.id)
    assert (await bot.get_chat_menu_button(ann.id)).text == "Play"
