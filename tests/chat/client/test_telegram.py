import pytest
from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter

from tgbot.chat.client.failures import classify


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        (BadRequest("Bad Request: have no write access to the chat"), "muted"),
        (BadRequest("Bad Request: CHAT_SEND_PLAIN_FORBIDDEN"), "muted"),
        (BadRequest("Bad Request: message not found"), "message_gone"),
        (BadRequest("Bad Request: CHANNEL_PRIVATE"), "shut_out"),
        (BadRequest("Bad Request: message thread not found"), "topic_gone"),
        (BadRequest("Bad Request: message is too long"), "rejected"),
        (Forbidden("Forbidden: bot was blocked by the user"), "shut_out"),
    ],
)
def test_what_an_error_means(error, kind):
    assert classify(error).kind == kind


@pytest.mark.parametrize("as_timedelta", ["0", "1"])
def test_the_wait_after_a_flood_is_in_seconds_however_the_library_gives_it(monkeypatch, as_timedelta):
    monkeypatch.setenv("PTB_TIMEDELTA", as_timedelta)
    assert classify(RetryAfter(7)).wait == 7


async def test_a_revoked_token_is_not_taken_for_a_missing_method(troubled_club):
    troubled_club.telegram.faults.add(401, "getUpdates")
    with pytest.raises(InvalidToken):
        await troubled_club.worker.telegram.fetch_updates(None, 0, [])


async def test_anonymous_admins_and_those_who_have_gone_are_known_where_telegram_tells(troubled_club):
    club, telegram = troubled_club, troubled_club.worker.telegram
    _, *others = people = await club.people(5)
    group = await club.group(people)
    admin, member, leaver, banned = others
    group.promote(admin, anonymous=True)
    leaver.leave(group)
    group.ban(banned)

    assert [await telegram.is_admin(group.id, each.id) for each in people] == [
        True,
        True,
        False,
        False,
        False,
    ]
    assert [await telegram.is_member(group.id, each.id) for each in others] == [True, True, False, False]
    group.hides_members = True
    assert await telegram.is_member(group.id, member.id)
    group.remove_bot()
    assert not await telegram.is_admin(group.id, admin.id)


async def test_left_is_trusted_only_from_an_admin_and_a_ban_always(club):
    telegram, (_, *others) = club.worker.telegram, (people := await club.people(4))
    group = await club.group(people)
    _, leaver, banned = others
    leaver.leave(group)
    group.ban(banned)
    group.members_seem_left = True

    async def standings():
        return [await telegram.membership(group.id, each.id) for each in others]

    async def may_tap():
        return [await telegram.is_member(group.id, each.id, seen_there=True) for each in others]

    assert await standings() == ["perhaps_left", "perhaps_left", "banned"]
    assert await may_tap() == [True, True, False]
    group.promote_bot()
    assert await standings() == ["member", "left", "banned"]
    assert await may_tap() == [True, False, False]
