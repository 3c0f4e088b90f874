"""Bot API calls per tapped move, over whole games on a slow clock."""

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import open_rig, together


async def measure(size):
    async with open_rig() as rig:
        for preset in ("sevens", "fives"):
            parties = await rig.parties(size.tables // 3)
            moves, in_groups = await _play(rig, parties, preset)
            messages = rig.calls() - rig.sandbox.calls.count("answerCallbackQuery")
            yield at_most(f"Calls per tapped move, `{preset}`", rig.calls() / moves, 5)
            yield at_most("of which in the group", in_groups / moves, 1.5)
            yield Figure(
                f"mean of {len(parties)} games",
                f"{moves / len(parties):.0f} tapped moves, "
                f"{messages / len(parties):.0f} messages, edits and deletions",
            )


async def with_a_pinned_board(size):
    async with open_rig() as rig:
        parties = await rig.parties(size.tables // 3)
        for party in parties:
            party.group.promote_bot(can_pin_messages=True)
        moves, in_groups = await _play(rig, parties, "sevens")
        assert all(party.group.pinned for party in parties)
        yield at_most("Calls per tapped move, `sevens` with a pinned board", rig.calls() / moves, 6)
        yield at_most("of which in the group", in_groups / moves, 2.5)


async def _play(rig, parties, preset):
    """A game at each table. Returns how many moves were tapped, and how many calls went to the groups."""
    await rig.rest()
    rig.sandbox.calls.clear()
    await together(party.deal(preset) for party in parties)
    while playing := [party for party in parties if not party.over]:
        await rig.rest()  # People take minutes, so nothing that is waiting may merge.
        await together(party.move() for party in playing)
    await rig.rest()
    in_groups = sum(rig.sandbox.calls.count(chat=party.group) for party in parties)
    return sum(len(party.turns) for party in parties), in_groups
