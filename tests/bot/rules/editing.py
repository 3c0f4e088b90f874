"""Steps that the tests of the rule editor share."""

from tests.club import table_of
from tgbot.chat.buttons.rules import OpenEditor

_PAGES = {
    **dict.fromkeys(("Jokers", "Eights as", "Stacking", "Four-four", "First out"), "Variants"),
    **dict.fromkeys(("Sevens", "Fives", "Classic", "Pub"), "Presets"),
}


async def editor_from(club, host, lobby):
    await club.tap_data(host, lobby, OpenEditor(table_of(lobby)).data)
    return host.chat.messages[-1]


async def change(club, person, message, *labels):
    """Returns the last answer. On the editor's first page, it finds a preset or a variant."""
    for label in labels:
        page = _PAGES.get(label) if message.find_button("Variants") else None
        if page and (answer := await club.tap(person, message, page)).text:
            return answer
        answer = await club.tap(person, message, label)
        if page == "Variants" and not answer.text:
            await club.tap(person, message, "Back")
    return answer


async def rules_of(club, lobby):
    return (await club.table(table_of(lobby))).rules
