import pytest
from telegram import MenuButtonWebApp, WebAppInfo
from telegram.error import RetryAfter

from tgbot.chat.delivery.menus import set_default_menus, set_menu_button
from tgbot.wording.language import LANGUAGES

MENUS = 2 * len(LANGUAGES)


async def test_a_start_sets_only_the_menus_that_have_changed(club):
    telegram, calls = club.worker.telegram, club.telegram.calls
    await set_default_menus(telegram)
    await set_default_menus(telegram)
    assert calls.count("setMyCommands") == MENUS

    await telegram.set_my_commands([("old", "Gone")], {"type": "all_group_chats"}, "el")
    calls.clear()
    await set_default_menus(telegram)
    assert [call.params["language_code"] for call in calls if call.method == "setMyCommands"] == ["el"]


async def test_after_a_flood_the_menus_go_on_where_they_stopped(club):
    telegram, calls = club.worker.telegram, club.telegram.calls
    club.telegram.faults.add(429, "setMyCommands", when=lambda _: calls.count("setMyCommands") == 5)

    with pytest.raises(RetryAfter):
        await set_default_menus(telegram)
    await set_default_menus(telegram)

    assert calls.count("setMyCommands", status=200) == MENUS


async def test_the_menu_button_follows_the_apps_address_unless_the_operator_has_set_one(club):
    telegram, shown = club.worker.telegram, club.telegram.profile.menu_button
    for url in (None, "https://a.example/", "https://a.example/", "https://b.example/"):
        await set_menu_button(telegram, url)
    assert (shown().web_app.url, club.telegram.calls.count("setChatMenuButton")) == ("https://b.example/", 2)
    await set_menu_button(telegram, None)
    assert shown().type == "commands"

    await telegram.set_chat_menu_button(None, MenuButtonWebApp("Mine", WebAppInfo("https://c.example/")))
    for url in ("https://a.example/", None):
        await set_menu_button(telegram, url)
    assert shown().text == "Mine"
