"""Messages, edits and deletions over whole games in which everyone has a plan that plays at once."""

from benchmarks.speed.figures import Figure, at_most
from benchmarks.speed.rig import open_rig, together
from tgbot.sandbox.tapper import sensible_move


def next_tap(party):
    """Whoever is offered the suggested plan takes it. Otherwise somebody moves."""
    newest = [(person, person.chat.bot_messages[-1]) for person in party.people]
    for choose in (lambda m: m.find_button("⏩ Play for me"), sensible_move):
        for person, message in newest:
            if button := choose(message):
                return person.tap(message, button)
    raise AssertionError(f"Nobody in {party.group.title} has anything to tap")


async def measure(size):
    async with open_rig() as rig:
        parties = await rig.parties(size.tables // 3)
        for party in parties:
            for person in party.people:
                settings = await party.say(person, "/settings")
                for data in ("s:main:asking=forced", "s:main:at_once=on"):
                    person.tap_data(settings, data)
        # The second game is the one that counts, since a first game offers no plan.
        for _game in range(2):
            await rig.rest()
            rig.sandbox.calls.clear()
            for party in parties:
                party.prompts.clear()
            await together(party.deal() for party in parties)
            await rig.rest()
            while playing := [party for party in parties if not party.over]:
                for party in playing:
                    next_tap(party)
                await rig.rest()  # People take minutes, so nothing that is waiting may merge.
        calls, games = rig.sandbox.calls, len(parties)
        taps = calls.count("answerCallbackQuery")
        in_groups = sum(calls.count(chat=party.group) for party in parties)
        messages = (rig.calls() - taps) / games
    yield at_most("Messages, edits and deletions in a game of `sevens` with lasting plans", messages, 160)
    yield Figure(f"mean of {games} games", f"{in_groups / games:.0f} in the group, {taps / games:.0f} taps")
