import pytest
from telegram.error import BadRequest

from tests.sandbox.clients import keyboard


@pytest.mark.parametrize(("order", "places"), [("first", [0]), ("last", [2]), (None, [])])
async def test_an_upgrade_reports_the_bot_as_new_in_the_supergroup(tg, bot, ann, order, places):
    club = tg.group("Club", ann, kind="group")
    club.add_bot()
    tg.updates.drop_all()
    club.migrate(my_chat_member=order)
    updates = await bot.get_updates()
    assert [place for place, update in enumerate(updates) if update.my_chat_member] == places
    for change in (updates[place].my_chat_member for place in places):
        assert change.chat.id == club.id
        assert (change.old_chat_member.status, change.new_chat_member.status) == ("left", "member")


async def test_an_anonymous_admin_is_unlisted_but_taps_as_themselves(api, bot, club, ann, bob):
    club.promote(bob, anonymous=True)
    assert bob.say("/new", club).update["message"]["from"]["id"] == 1087968824
    tap = bob.tap(await api.send(club, reply_markup=keyboard("Deal")), "Deal")
    assert tap.update["callback_query"]["from"]["id"] == bob.id
    assert [admin.user.id for admin in await bot.get_chat_administrators(club.id)] == [ann.id]
    member = await bot.get_chat_member(club.id, bob.id)
    assert (member.status, member.is_anonymous) == ("administrator", True)


async def test_hidden_members_are_shown_only_to_an_admin(tg, bot, club, bob):
    club.hides_members = True
    with pytest.raises(BadRequest, match=r"(?i)chat_admin_required"):
        await bot.get_chat_member(club.id, bob.id)
    assert (await bot.get_chat_member(club.id, tg.bot_id)).status == "member"
    club.promote_bot()
    assert (await bot.get_chat_member(club.id, bob.id)).status == "member"


async def test_someone_banned_can_tap_but_not_write(api, club, bob):
    lobby = await api.send(club, reply_markup=keyboard("Join"))
    club.ban(bob)
    assert bob.tap(lobby, "Join").update["callback_query"]["data"] == "join"
    with pytest.raises(ValueError, match="is not in"):
        bob.say("/join", club)


async def test_the_rarer_refusals(api, bot, club):
    message = await api.send(club)
    message.delete()
    club.missing_message_error = "message not found"
    edit = {"chat_id": club.id, "message_id": message.id, "text": "new"}
    assert await api.error("editMessageText", **edit) == "400 Bad Request: message not found"
    club.mute_bot("have no write access to the chat")
    assert await api.refusal(club) == "400 Bad Request: have no write access to the chat"
    club.mute_bot("CHAT_SEND_PLAIN_FORBIDDEN")
    assert await api.refusal(club) == "400 Bad Request: CHAT_SEND_PLAIN_FORBIDDEN"
    await bot.send_document(club.id, b"not a text")
    club.remove_bot(error="CHANNEL_PRIVATE")
    assert await api.refusal(club) == "400 Bad Request: CHANNEL_PRIVATE"
    club.add_bot()
    await api.send(club)


async def test_a_bare_command_goes_to_the_bot_that_posted_last(api, club, ann):
    club.other_bot_posts()
    ann.say("/missed", club)
    ann.say("/named@shithead_bot", club)
    await api.send(club)
    ann.say("/report", club)
    assert [update["message"]["text"] for update in await api.news()] == ["/named@shithead_bot", "/report"]


async def test_a_tag_is_set_shown_reported_and_cleared(api, bot, club, bob):
    club.promote_bot(can_manage_tags=True)
    promoted = (await api.news(allowed_updates=["message", "chat_member"]))[-1]["my_chat_member"]
    assert promoted["new_chat_member"]["can_manage_tags"] is True
    await bot.set_chat_member_tag(club.id, bob.id, "Shithead 2027 #1")
    assert (await bot.get_chat_member(club.id, bob.id)).tag == club.tag_of(bob) == "Shithead 2027 #1"
    club.set_tag(bob, "boss")
    changes = [update["chat_member"] for update in await api.news()]
    assert [(change["from"]["first_name"], change["new_chat_member"]["tag"]) for change in changes] == [
        ("Shithead", "Shithead 2027 #1"),
        ("Ann", "boss"),
    ]
    assert bob.say("hi", club).update["message"]["sender_tag"] == "boss"
    await bot.set_chat_member_tag(club.id, bob.id)
    assert (await bot.get_chat_member(club.id, bob.id)).tag is None


async def test_refused_tags(tg, api, club, ann, bob):
    async def refusal(person, tag):
        return await api.error("setChatMemberTag", chat_id=club.id, user_id=person.id, tag=tag)

    club.promote_bot(can_pin_messages=True)
    assert "CHAT_ADMIN_REQUIRED" in await refusal(bob, "loser")
    club.promote_bot(can_manage_tags=True)
    assert "TAG_INVALID" in await refusal(bob, "a" * 17)
    assert "EMOJI" in await refusal(bob, "💩")
    assert "administrator" in await refusal(ann, "loser")
    assert "NOT_PARTICIPANT" in await refusal(tg.person("Cat"), "loser")
    assert club.tag_of(bob) == ""
    with pytest.raises(ValueError, match="can_fly"):
        club.promote_bot(can_fly=True)
