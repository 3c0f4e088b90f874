import pytest
from telegram.error import RetryAfter

from tgbot.chat.delivery.menus import set_default_menus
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
