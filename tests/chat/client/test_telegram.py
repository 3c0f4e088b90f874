import pytest
from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter

from tests.club import open_club
from tgbot.chat.client.failures import classify
from tgbot.chat.screen import Button, Screen
from tgbot.settings import Settings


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


@pytest.mark.parametrize("has_main_app", [False, True])
@pytest.mark.parametrize("url", [None, "https://cards.example/play"])
async def test_a_button_opens_the_app_where_it_can_and_otherwise_falls_back_or_goes(url, has_main_app):
    keyboard = [[Button("Table", "tb:x", app="table=x")], [Button("Replay", app="replay=x")]]
    async with open_club(public_url=url) as club:
        club.telegram.profile.has_main_web_app = has_main_app
        await club.restart()
        (ann,) = await club.people(1)
        group = await club.group([ann])

        async def shown_in(chat):
            await club.worker.telegram.show(chat.id, Screen("Hello", keyboard))
            rows = chat.messages[-1].buttons
            return [button.data or button.url or button.web_app.url for (button,) in rows]

        link = "https://t.me/shithead_bot?startapp="
        assert await shown_in(ann.chat) == ([f"{url}/?table=x", f"{url}/?replay=x"] if url else ["tb:x"])
        assert await shown_in(group) == (
            [f"{link}table-x", f"{link}replay-x"] if url and has_main_app else ["tb:x"]
        )


def test_only_the_sandbox_is_offered_an_app_without_https():
    url = "http://localhost:8080"
    assert Settings("", public_url=url).app_url is None
    assert Settings("", public_url=url, bot_api_url="http://127.0.0.1:8081").app_url == f"{url}/"
