"""The CPU of a move when everyone has their turns as pictures."""

from benchmarks.speed.figures import Figure
from benchmarks.speed.rig import open_rig, play_moves

MOVES = 8  # at each table, as text and then as pictures


async def measure(size):
    async with open_rig() as rig:
        parties = await rig.tables(size.tables // 5)
        as_text = await rig.cost(play_moves(parties, MOVES))
        for party in parties:
            for person in party.people:
                person.tap_data(person.chat.bot_messages[-1], f"pics:{party.table_id}:on")
        await rig.rest()
        rig.sandbox.calls.clear()
        made = sum(len(party.turns) for party in parties)
        as_pictures = await rig.cost(play_moves(parties, MOVES))
        moves = sum(len(party.turns) for party in parties) - made
        drawn = rig.sandbox.calls.count("sendPhoto") + rig.sandbox.calls.count("editMessageMedia")
    yield Figure(
        "CPU for a move with picture turns: bot + Redis",
        f"{as_pictures} for {drawn / moves:.1f} pictures, against {as_text} as text",
    )
