from tests.club import HOUR, MINUTE
from tgbot.model.journal import Entry
from tgbot.store.documents import Documents
from tools.audit import check_log


def with_a_footer(group):
    return [
        m
        for m in group.bot_messages
        if m.find_button("My hand") or "Next:" in m.text or "Play starts" in m.text
    ]


async def test_only_the_newest_log_message_has_a_footer_and_a_finished_game_has_none(club):
    group, people, table_id = await club.game(3, "none")
    for pause in (MINUTE, 4 * HOUR, MINUTE, 4 * HOUR):
        await club.play(table_id, people, moves=7)
        await club.wait(pause)
        assert with_a_footer(group) == [group.bot_messages[-1]]

    await club.play(table_id, people)
    await club.wait(5 * MINUTE)

    assert with_a_footer(group) == []
    assert not check_log(group, await club.table(table_id), await club.journal(table_id))[1]


async def test_games_that_end_while_the_bot_is_muted_are_told_afterwards_in_order(troubled_club):
    club = troubled_club
    people = await club.people(4, asking="ask")
    group = await club.group(people)
    pairs = people[:2], people[2:]
    tables = [await club.deal(group, pair) for pair in pairs]
    group.mute_bot()
    for table_id, pair in zip(tables, pairs, strict=True):
        await club.rig(table_id, pair, "4c", "5c 6c")
        await club.play(table_id, pair)
    await club.wait(HOUR)
    assert not group.find("Ann wins")

    group.unmute_bot()
    await club.settle()
    await club.wait(5 * MINUTE)

    told = group.transcript()
    assert told.index("Ann played") < told.index("Ann wins") < told.index("Cleo wins")
    assert told.index("Cleo played") < told.index("Cleo wins")


async def test_a_long_journal_is_read_by_pages(club, monkeypatch):
    group, people, table_id = await club.game(2, "none")
    await club.rig(table_id, people, "4c 5c", "5d 6d")
    lengths, read = [], Documents.journal

    async def journal(self, table, start, end):
        lengths.append(end - start)
        return await read(self, table, start, end)

    def swap_on_and_on(work):
        for _ in range(3000):
            work.record(work.table(table_id), Entry(0, "swap 4c 5c"))

    monkeypatch.setattr(Documents, "journal", journal)
    await club.worker.service.run(swap_on_and_on)
    await club.move(people[0], table_id, "play 4")
    await club.wait(5 * MINUTE)

    assert "Ann played 4♣" in group.bot_messages[-1].text
    assert 0 < max(lengths) <= 600
