import pytest
from telegram import InputMediaPhoto
from telegram.error import BadRequest

from tests.sandbox.clients import LOBBY_KEYS, keyboard, png
from tgbot.sandbox import Answer


def rows(*sizes, **fields):
    return {"inline_keyboard": [[{"text": "x", "callback_data": "x"} | fields] * size for size in sizes]}


@pytest.mark.parametrize(
    ("source", "text", "entities"),
    [
        ("🔥<b>a<i>b</i></b>", "🔥ab", [("bold", 2, 2), ("italic", 3, 1)]),
        ("&lt;b&gt; &amp;&quot; &#x41;&#66; &nbsp; a > b & c", '<b> &" AB &nbsp; a > b & c', []),
        ("\n <B> a </B> ", "a", [("bold", 0, 1)]),
        ('<a href="tg://user?id=5000000001">Ann</a>', "Ann", [("text_mention", 0, 3)]),
        ('<a href="tg://user?id=7">who</a>', "who", []),
        ("<a href='https://t.me/x'>x</a>", "x", [("text_link", 0, 1)]),
        ('<tg-time unix="1800000000" format="r">soon</tg-time>', "soon", [("date_time", 0, 4)]),
        ("<blockquote expandable>q</blockquote>", "q", [("expandable_blockquote", 0, 1)]),
        ('<span class="tg-spoiler">s</span><u></u>', "s", [("spoiler", 0, 1)]),
        ("/new@a_bot a/b <code>/no</code>", "/new@a_bot a/b /no", [("bot_command", 0, 10), ("code", 15, 3)]),
    ],
)
async def test_html_becomes_text_and_entities(api, ann, source, text, entities):
    sent = await api.ok("sendMessage", chat_id=ann.id, text=source, parse_mode="HTML")
    assert sent["text"] == text
    assert [(e["type"], e["offset"], e["length"]) for e in sent.get("entities", [])] == entities


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("é<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("1 < 2", 'Unsupported start tag ""'),
        (">_<", "Unclosed start tag"),
        ("<b>a", 'end tag corresponding to start tag "b"'),
        ("a</b>", "Unexpected end tag"),
        ("<b><i>a</b></i>", "Unmatched end tag"),
        ("<span>a</span>", "tg-spoiler"),
        ('<tg-time unix="1.5">a</tg-time>', "Invalid date"),
        ('<tg-time unix="1" format="rt">a</tg-time>', "Invalid date format"),
        ("", "message text is empty"),
        ("<b> </b>", "text must be non-empty"),
        pytest.param("🔥" * 2048 + "a", "message is too long", id="long"),
        pytest.param("<b>a</b> " * 101, "ENTITIES_TOO_LONG", id="entities"),
    ],
)
async def test_bad_text_is_refused(tg, api, ann, source, reason):
    assert reason in await api.refusal(ann.chat, source, parse_mode="HTML")
    assert [call.status for call in tg.calls.refusals] == [400]
    assert ann.chat.messages == []


async def test_a_message_at_every_limit_is_accepted(api, ann):
    source, markup = "<b>&amp;</b>" * 100 + "🔥" * 1998, rows(*[8] * 12, 4, callback_data="é" * 32)
    message = await api.send(ann.chat, source, parse_mode="HTML", reply_markup=markup)
    assert message.text == "&" * 100 + "🔥" * 1998


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        (rows(9), "reply markup is too long"),
        (rows(*[8] * 12, 5), "reply markup is too long"),
        (rows(1, callback_data="é" * 32 + "a"), "BUTTON_DATA_INVALID"),
        (rows(1, callback_data=""), "Text buttons are unallowed"),
        (rows(1, text=" "), "text must be non-empty"),
        (rows(1, style="pink"), "style"),
        (rows(1, url="nowhere"), "BUTTON_URL_INVALID"),
        (rows(1, url="https://t.me/shithead_bot?start=a:b"), "BUTTON_URL_INVALID"),
        ("{", "can't parse reply markup"),
    ],
)
async def test_bad_keyboards_are_refused(api, ann, markup, reason):
    assert reason in await api.refusal(ann.chat, reply_markup=markup)


async def test_edits(api, ann, clock):
    message = await api.send(ann.chat, "<b>a</b>", parse_mode="HTML", reply_markup=keyboard("Go"))
    same = {"chat_id": ann.id, "message_id": message.id, "parse_mode": "HTML", "text": "<strong>a</strong> "}
    clock.time += 400 * 86400
    assert "not modified" in await api.error("editMessageText", **same, reply_markup=keyboard("Go"))
    await api.ok(
        "editMessageReplyMarkup", chat_id=ann.id, message_id=message.id, reply_markup=keyboard("Stop")
    )
    await api.ok("editMessageText", **same)
    assert message.buttons == ()
    assert [ann.tap(message, label, version=n).data for n, label in enumerate(["Go", "St"])] == ["go", "stop"]
    assert "can't be edited" in await api.error("editMessageText", **same | {"message_id": ann.say("x").id})
    message.delete()
    assert "message to edit not found" in await api.error("editMessageText", **same)
    assert ann.tap_data(message, "forged").update["callback_query"]["message"]["date"] == 0


async def test_deletes(api, club, ann, clock):
    async def refusal(message):
        return await api.error("deleteMessage", chat_id=club.id, message_id=message.id)

    first, second = await api.send(club), await api.send(club)
    await api.ok("deleteMessage", chat_id=club.id, message_id=first.id)
    assert club.bot_messages == [second]
    assert "not found" in await refusal(first)
    assert "can't be deleted" in await refusal(ann.say("mine", club))
    clock.time += 48 * 3600
    assert "can't be deleted" in await refusal(second)


async def test_a_tap_is_answered_once_and_soon(api, ann, clock):
    message = await api.send(ann.chat, reply_markup=keyboard("Go"))
    tap, late = ann.tap(message, "Go"), ann.tap(message, "Go")
    first, second = ({"callback_query_id": update["callback_query"]["id"]} for update in await api.news())
    assert "MESSAGE_TOO_LONG" in await api.error("answerCallbackQuery", **first, text="a" * 201)
    assert "URL_INVALID" in await api.error("answerCallbackQuery", **first, url="https://t.me/other?start=a")
    await api.ok("answerCallbackQuery", **first, text="a" * 200)
    assert await tap == Answer("a" * 200)
    assert "too old" in await api.error("answerCallbackQuery", **first)
    clock.time += 16
    assert "too old" in await api.error("answerCallbackQuery", **second)
    assert late.answer is None


async def test_a_link_button_starts_the_bot(api, club, bob):
    bob.tap(await api.send(club, reply_markup=rows(1, url="https://t.me/shithead_bot?start=t-1")), "x")
    assert [update["message"]["text"] for update in await api.news()] == ["/start t-1"]


async def test_photos_and_documents(bot, ann):
    sent = await bot.send_photo(ann.id, png(), caption="a" * 1024)
    await bot.send_photo(ann.id, sent.photo[-1].file_id)
    await bot.send_document(ann.id, b"moves", filename="παρτίδα.txt")
    assert [message.photo for message in ann.chat.messages] == [png(), png(), None]
    assert (ann.chat.find().document, ann.chat.find().file_name) == (b"moves", "παρτίδα.txt")
    for photo, caption, reason in [
        (png(), "a" * 1025, "too long"),
        (b"text", None, "(?i)image_process_failed"),
        (png(2100, 100), None, "(?i)dimensions"),
        ("unknown-id", None, "file identifier"),
    ]:
        with pytest.raises(BadRequest, match=reason):
            await bot.send_photo(ann.id, photo, caption=caption)
    with pytest.raises(BadRequest, match="no text in the message"):
        await sent.edit_text("words")


async def test_a_photo_with_buttons_is_edited(bot, ann):
    sent = await bot.send_photo(ann.id, png(), caption="first", reply_markup=LOBBY_KEYS)
    message = ann.chat.find(button="Join")
    await sent.edit_media(InputMediaPhoto(png(200), "<b>second</b>", "HTML"), reply_markup=LOBBY_KEYS)
    assert (message.photo, message.text) == (png(200), "second")
    assert ann.tap(message, "Join").update["callback_query"]["message"]["caption"] == "second"
    await sent.edit_caption("third", reply_markup=LOBBY_KEYS)
    await sent.edit_reply_markup(None)
    assert (message.photo, message.text, message.buttons) == (png(200), "third", ())
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_caption("third")
    with pytest.raises(BadRequest, match="too long"):
        await sent.edit_media(InputMediaPhoto(png(), "a" * 1025))
    await sent.edit_media(InputMediaPhoto(sent.photo[-1].file_id, "third"))
    assert message.photo == png()


async def test_a_text_has_no_caption_but_can_become_a_photo(bot, ann):
    sent = await bot.send_message(ann.id, "words")
    with pytest.raises(BadRequest, match="no caption"):
        await sent.edit_caption("caption")
    await sent.edit_media(InputMediaPhoto(png()))
    assert (ann.chat.find().photo, ann.chat.find().text) == (png(), "")


async def test_an_action_shows_for_five_seconds_or_until_a_message(api, bot, ann, clock):
    await bot.send_chat_action(ann.id, "typing")
    clock.time += 4
    assert ann.chat.action == "typing"
    clock.time += 1
    assert ann.chat.action is None
    await bot.send_chat_action(ann.id, "upload_photo")
    await api.send(ann.chat)
    assert ann.chat.action is None
    assert "wrong parameter" in await api.error("sendChatAction", chat_id=ann.id, action="thinking")


@pytest.mark.parametrize("name", ["disable_notifications", "caption", "entities"])
async def test_a_parameter_that_would_be_ignored_is_refused(api, ann, name):
    assert f'"{name}"' in await api.refusal(ann.chat, **{name: "1"})


async def test_menus_follow_scope_and_language(tg, api, club, ann):
    eleni = tg.person("Eleni", language_code="el")
    groups, greek = {"type": "all_group_chats"}, {"language_code": "el"}
    for name, where in [("hand", {}), ("new", {"scope": groups}), ("heri", greek)]:
        await api.ok("setMyCommands", commands=[{"command": name, "description": "d"}], **where)
    menus = [tg.profile.menu(ann), tg.profile.menu(eleni, club), tg.profile.menu(eleni)]
    assert menus == [{"hand": "d"}, {"new": "d"}, {"heri": "d"}]
    await api.ok("deleteMyCommands", **greek)
    assert tg.profile.menu(eleni) == {"hand": "d"}
    assert "INVALID" in await api.error("setMyCommands", commands=[{"command": "New", "description": "d"}])
    assert "INVALID" in await api.error("setMyDescription", description="a" * 513)
    assert "INVALID" in await api.error("setMyShortDescription", short_description="a" * 121)
    await api.ok("setMyShortDescription", short_description="a" * 120, **greek)
    assert tg.profile.short_descriptions == {"el": "a" * 120}
    assert await api.ok("getMyShortDescription", **greek) == {"short_description": "a" * 120}
    assert await api.ok("getMyDescription", **greek) == {"description": ""}
