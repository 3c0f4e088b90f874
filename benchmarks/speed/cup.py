"""A live game beside another group's live cup of 48, with the rate limits on and 50 ms a call."""

import asyncio
from contextlib import suppress
from random import Random

from benchmarks.speed.figures import Figure, at_most, percentile
from benchmarks.speed.party import PATIENCE, button_for
from benchmarks.speed.rig import open_rig
from tgbot.model.cup import MOST_ENTRANTS
from tgbot.sandbox import Message
from tgbot.sandbox.tapper import sensible_move

CALL_SECONDS = 0.05
_PAUSE = 2.5  # between the watched game's moves, which keeps its own chats within their limit
_THINKING = (2, 6)  # seconds, for each move in the cup
_DEALS = 3


async def measure(size):
    moves, alone, at_the_deal, in_play = max(size.latency_moves // 50, 1), [], [], []
    for _ in range(_DEALS):
        async with open_rig() as rig:
            party, entrants, sign_up = await _set_up(rig)
            alone += [await _move(party) for _ in range(moves)]
            await asyncio.sleep(_PAUSE)
            entrants[0].tap(sign_up, button_for(sign_up, "cupgo"))
            at_the_deal.append(await _move(party, pause=2 * CALL_SECONDS))
            in_play += [await _move(party) for _ in range(moves)]
    usual = percentile(alone, 50)
    for name, waits in (
        ("alone", alone),
        ("as a round is dealt", at_the_deal),
        ("while it is played", in_play),
    ):
        median, longest = (f"{1000 * each:.0f} ms" for each in (percentile(waits, 50), max(waits)))
        yield Figure(f"A live game beside a cup of 48, {name}: median, longest", f"{median}, {longest}")
    yield at_most("longest delay that the cup adds", max(at_the_deal + in_play) - usual, 0.25, " s")


async def _set_up(rig):
    sandbox, random = rig.sandbox, Random(0)
    (party,) = await rig.parties(1)
    await party.deal("sevens", "60s")
    await party.finish_swap()
    entrants = [sandbox.person(f"Player {number}", started=True) for number in range(MOST_ENTRANTS)]
    group, tapped = sandbox.group("Crowd", *entrants), set()

    def play(event):
        is_theirs = isinstance(event, Message) and getattr(event.chat, "person", None) in entrants
        if is_theirs and (button := sensible_move(event)) and button.data not in tapped:
            tapped.add(button.data)
            loop.call_later(random.uniform(*_THINKING), tap, event.chat.person, event, button.data)

    def tap(person, message, data):
        with suppress(ValueError):  # a reminder has replaced the message
            person.tap_data(message, data)

    loop = asyncio.get_running_loop()
    sandbox.subscribe(play)
    group.add_bot()
    for person in entrants:
        person.start()
    entrants[0].say(f"/cup@{sandbox.bot_username} sevens 60s", group)
    await sandbox.wait_for(lambda: group.find(button="Start the cup"), PATIENCE)
    sign_up = group.find(button="Start the cup")
    for person in entrants[1:]:
        person.tap(sign_up, "Join")
    await rig.rest()
    await rig.stop()
    await rig.start(paced=True)
    sandbox.faults.latency = CALL_SECONDS
    return party, entrants, sign_up


async def _move(party, pause=_PAUSE):
    """Seconds from a tap to the next prompt."""
    await asyncio.sleep(pause)
    turn = party.tap()
    await party.until(lambda: turn.prompt)
    return turn.prompt
