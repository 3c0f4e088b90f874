import aiohttp
import pytest
from telegram import Bot
from telegram.error import InvalidToken

from tests.sandbox.clients import RawApi, keyboard, lobby_bot
from tgbot.sandbox import Answer, Sandbox

TRANSCRIPT = """\
-- Shithead joined the group --

Ann:
  /new@shithead_bot

Shithead (edited):
  Lobby
  Ann
  Bob
  [ Join ] [ Peek ]
"""


async def test_a_stock_bot_runs_a_lobby(tg, club, ann, bob):
    async with lobby_bot(tg):
        ann.say("/new@shithead_bot", club)
        lobby = await club.expect(button="Join")
        assert await ann.tap(lobby, "Join") == Answer("Seated")
        assert await ann.tap(lobby, "Peek") == Answer("4♦ 10♥", alert=True)
        assert (await bob.tap(lobby, "Join", follow=False)).url
        assert not bob.chat.started
        await bob.tap(lobby, "Join")
        await bob.chat.expect("Welcome join")
        await bob.tap(lobby, "Join")
        await tg.confirmed()
    assert club.transcript() == TRANSCRIPT
    assert ann.chat.transcript() == "Shithead 🔔:\n  You are in\n"
    assert [version.html for version in lobby.history][:2] == ["<b>Lobby</b>", "<b>Lobby</b>\nAnn"]
    assert lobby.button("Join").style == "success"
    assert tg.calls.refusals == []
    assert tg.calls.count("sendMessage", "editMessageText", chat=club) == 3
    assert tg.calls.count(status=403) == 2


async def test_wrong_token_and_unknown_method(tg, api):
    with pytest.raises(InvalidToken):
        async with Bot("1:wrong", base_url=f"{tg.url}/bot"):
            pass
    assert tg.calls.count(status=401) == 1
    assert await api.error("sendPigeon") == "404 Not Found"
    assert (await api.ok("GETME"))["username"] == tg.bot_username


async def test_another_bot_has_its_own_id_and_token(tg):
    async with Sandbox(bot_id=42) as other, Bot(other.token, base_url=f"{other.url}/bot") as bot:
        assert bot.id == 42
        assert other.token.startswith("42:") and other.token != tg.token


async def test_every_way_to_send_parameters(tg, http, ann):
    url, fields = f"{tg.url}/bot{tg.token}/sendMessage", {"chat_id": str(ann.id), "text": "α & ω"}
    await http.get(url, params=fields)
    await http.post(url, data=fields)
    await http.post(url, json=fields)
    await http.post(url, data=aiohttp.FormData(fields, default_to_multipart=True))
    assert [message.text for message in ann.chat.messages] == ["α & ω"] * 4


@pytest.mark.parametrize("body", [b"{", b"[]", b'{"text": "\xff"}', b'{"chat_id": [], "text": {}}'])
async def test_a_broken_body_is_a_400(tg, http, body):
    url = f"{tg.url}/bot{tg.token}/sendMessage"
    assert (await http.post(url, data=body, headers={"Content-Type": "application/json"})).status == 400


@pytest.mark.parametrize("headers", [{"Host": "site.invalid"}, {"Origin": "http://site.invalid"}])
async def test_other_sites_are_refused(tg, http, headers):
    assert (await http.post(f"{tg.url}/bot{tg.token}/getMe", headers=headers)).status == 403


async def test_subscribers_see_sends_edits_and_answers(tg, api, ann):
    seen = []
    unsubscribe = tg.subscribe(seen.append)
    message = await api.send(ann.chat, reply_markup=keyboard("Go"))
    tap = ann.tap(message, "Go")
    await api.ok("editMessageText", chat_id=ann.id, message_id=message.id, text="gone")
    await api.ok("answerCallbackQuery", callback_query_id=tap.update["callback_query"]["id"])
    unsubscribe()
    await api.send(ann.chat)
    assert seen == [message, message, tap]


async def test_a_subscribers_error_reaches_the_test_and_not_the_bot(tg, api, ann):
    tg.subscribe(lambda event: 1 / 0)
    await api.send(ann.chat)
    with pytest.raises(ZeroDivisionError):
        await tg.wait_for(lambda: False)


async def test_a_wait_that_fails_shows_the_chat(api, ann):
    await api.send(ann.chat, "something else")
    with pytest.raises(TimeoutError, match="something else"):
        await ann.chat.expect("Your turn", within=0)


async def test_bounded_history_still_counts_every_call(clock, http):
    async with Sandbox(clock, flood_limits=False, history=3) as tg:
        api, ann = RawApi(tg, http), tg.person("Ann", started=True)
        for number in range(5):
            message = await api.send(ann.chat, f"m{number}")
        for number in range(5):
            await api.ok("editMessageText", chat_id=ann.id, message_id=message.id, text=f"e{number}")
    assert [message.text for message in ann.chat.messages] == ["m2", "m3", "e4"]
    assert [version.text for version in message.history] == ["e2", "e3", "e4"]
    assert (len(list(tg.calls)), tg.calls.count()) == (3, 10)
