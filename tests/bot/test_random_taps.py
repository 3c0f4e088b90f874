import pytest

from tests.club import DAY, HOUR, MINUTE, open_club
from tgbot.sandbox.tapper import move_buttons

GROUP_TEXTS = (
    "/new|/new 60s|/new pub none|/join|/deal|/deal|/addbot|/leave|/cancel|/nudge|/rules|/stats|/record"
)
PRIVATE_TEXTS = "/hand|/hand|/games|/settings|/solo|/away 1d|/away off|/timezone tokyo|/forget|/start|hello"


@pytest.mark.parametrize("seed", range(3))
async def test_no_order_of_taps_commands_and_waits_breaks_the_bot_or_strands_a_table(seed):
    async with open_club(seed=seed, faultless=False) as club:
        random = club.random
        people = [club.telegram.person(f"P{n}", language_code="el" if n % 2 else "en") for n in range(4)]
        group = await club.group(people)
        for _ in range(250):
            person, dice = random.choice(people), random.random()
            chat = random.choice([group, person.chat, person.chat])
            recent = [message for message in chat.bot_messages if message.buttons][-3:]
            if dice < 0.04:
                await club.wait(random.choice([MINUTE, HOUR, 7 * HOUR, 2 * DAY]))
            elif dice < 0.25 or not recent:
                await club.say(
                    person, random.choice((GROUP_TEXTS if chat is group else PRIVATE_TEXTS).split("|")), chat
                )
            else:
                message = random.choice(recent)
                buttons = [button for row in message.buttons for button in row if button.data]
                buttons = move_buttons(message) if dice > 0.5 and move_buttons(message) else buttons
                if buttons:
                    await club.tap(person, message, random.choice(buttons))

        running = [await club.table(each.decode()) for each in await club.redis.zrange("sh:deadlines", 0, -1)]
        for table in running:
            assert table.stage == "lobby" or table.paused or any(seat.wait for seat in table.seats)
            for person in people:
                if (index := table.seat_of(person.id)) is not None and table.seats[index].wait:
                    assert await club.prompt(person, table.id)
        await club.wait(70 * DAY)
        assert await club.worker.deadlines.open_tables() == 0
        assert not club.worker.alerts.digest()
        # A tap that leads to the page that is already shown is an edit that changes nothing.
        assert [call for call in club.telegram.calls.refusals if "not modified" not in call.description] == []
