from urllib.parse import urlencode

import pytest

from tests.sandbox.clients import link_button

START = "https://t.me/shithead_bot?start=t-1"
SHARE = "https://t.me/share/url?" + urlencode({"url": START, "text": "Play & lose"})


async def test_service_messages_in_private(api, ann):
    prompt = await api.send(ann.chat)
    ann.chat.pin(prompt)
    ann.chat.set_auto_delete(3600)
    pin, timer = (update["message"] for update in await api.news())
    assert (pin["from"]["id"], pin["pinned_message"]["message_id"]) == (ann.id, prompt.id)
    assert timer["message_auto_delete_timer_changed"] == {"message_auto_delete_time": 3600}
    assert "text" not in pin | timer


async def test_captions_locations_and_replies(api, bot, club, ann):
    ann.send_photo("no command", club)
    ann.send_photo("", club)
    ann.send_photo("/new @shithead_bot", club)
    ann.send_location(37.75, 26.98)
    prompt = await api.send(ann.chat)
    ann.say("ha", reply_to=prompt)
    photo, place, reply = (update.message for update in await bot.get_updates())
    assert photo.photo and photo.text is None
    assert [entity.type for entity in photo.caption_entities] == ["bot_command", "mention"]
    assert (place.location.latitude, place.location.longitude, place.text) == (37.75, 26.98, None)
    assert reply.reply_to_message.message_id == prompt.id
    with pytest.raises(ValueError, match="is not in Friday Club"):
        ann.say("ha", club, reply_to=prompt)


async def test_a_mention_notifies_only_when_it_is_sent(tg, api, club, ann, bob):
    cat = tg.person("Cat", username="Cat_9")
    text = f'🔥 <a href="tg://user?id={bob.id}">Bob</a> @cat_9 Ann'
    message = await api.send(club, text, parse_mode="HTML")
    assert message.mentioned == [bob, cat]
    text = f'<a href="tg://user?id={ann.id}">Ann</a>'
    await api.ok("editMessageText", chat_id=club.id, message_id=message.id, text=text, parse_mode="HTML")
    assert message.mentioned == [ann]
    assert (club.mentions_of(bob), club.mentions_of(ann)) == ([message], [])


@pytest.mark.parametrize(
    "text", [f"🔥 Open {START}.", f'<a href="{START}">Join</a>', START[len("https://") :]]
)
async def test_a_start_link_in_a_text(api, ann, bob, text):
    bob.open_link(await api.send(ann.chat, text, parse_mode="HTML"))
    assert [update["message"]["text"] for update in await api.news()] == ["/start t-1"]


async def test_a_link_is_shared_where_the_bot_cannot_see(api, ann, bob):
    shared = ann.share(await api.send(ann.chat, reply_markup=link_button("Share", SHARE)), bob)
    assert bob.chat_with(ann).messages == [shared]
    assert shared.text == f"{START}\nPlay & lose"
    assert "chat not found" in await api.refusal(shared.chat)
    bob.open_link(shared)
    (update,) = await api.news()
    assert (update["message"]["from"]["id"], update["message"]["text"]) == (bob.id, "/start t-1")


async def test_a_group_link_adds_the_bot_and_starts_it(tg, api, ann, bob):
    club, link = tg.group("Club", ann, bob), "https://t.me/shithead_bot?startgroup=r-1"
    bob.open_group_link(link, club)
    added, _, started = await api.news()
    assert added["my_chat_member"]["from"]["id"] == bob.id
    assert started["message"]["text"] == "/start@shithead_bot r-1"
    with pytest.raises(ValueError, match="cannot appoint"):
        bob.open_group_link(f"{link}&admin=pin_messages", club)
    ann.open_group_link(f"{link}&admin=pin_messages+manage_tags", club)
    member = await api.ok("getChatMember", chat_id=club.id, user_id=tg.bot_id)
    assert member["can_pin_messages"] and member["can_manage_tags"]


@pytest.mark.parametrize("url", [START + "a" * 62, "https://t.me/other_bot?start=a", SHARE])
async def test_other_links_do_not_start_the_bot(bob, url):
    with pytest.raises(ValueError, match=r"(?i)link"):
        bob.open_link(url)
    assert not bob.chat.started


@pytest.mark.parametrize("url", ["https://t.me/shithead_bot?startgroup=a:b", "https://t.me/share/url?text=a"])
async def test_a_button_with_a_broken_link_is_refused(api, ann, url):
    assert "BUTTON_URL_INVALID" in await api.refusal(ann.chat, reply_markup=link_button("Go", url))
