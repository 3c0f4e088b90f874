"""Steps that the tests of the rule editor share."""

from tests.club import table_of


async def editor_from(club, host, lobby):
    await change(club, host, lobby, "Rules", "House rules…")
    return host.chat.messages[-1]


async def change(club, person, message, *labels):
    """Returns the answer to the last tap."""
    for label in labels:
        answer = await club.tap(person, message, label)
    return answer


async def rules_of(club, lobby):
    return (await club.table(table_of(lobby))).rules
