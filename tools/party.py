"""A group of people who play one game in real time, knowing only what Telegram shows them.

They answer each prompt once and never ask for it again, so a lost tap or a lost prompt hangs the game.
"""

import asyncio

from aiohttp import ClientSession

from tgbot.sandbox import Message
from tgbot.sandbox.tapper import move_of, sensible_move
from tools.bot_process import until
from tools.phone import Phone


def token_of(button):
    return button.data.split(":")[2]


NAMES = ("Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hana")
TAKE_OVER = "Take over from 🤖 Easy"


class Party:
    readers_of_pictures = 0  # they cost ten times the CPU

    def __init__(self, sandbox, players=2, arguments="", within=60, pins_board=False):
        self.people = [sandbox.person(name) for name in NAMES[:players]]
        self.group = sandbox.group("Friday Club", *self.people)
        self.table_id, self.pins_board = None, pins_board
        self.decisions = {person.id: {} for person in self.people}  # token to move, in order
        self.taps, self.phones = [], []
        self._sandbox, self._arguments, self._within = sandbox, arguments, within
        self._by_chat = {person.id: person for person in self.people}

    @property
    def home(self):
        """Where the host runs the table from."""
        return self.group

    async def deal(self):
        host, *guests = self.people
        lobby = await self._open_lobby()
        for guest in guests:
            guest.tap(lobby, "Join")
        await self._until(lambda: all(guest.name in self._lobby().text for guest in guests))
        host.tap(self._lobby(), "Deal")

    def hear(self, message, delay=0.0, twice=False):
        """Answer the message, if it asks one of these people for something new."""
        person = self._by_chat.get(message.chat.id)
        button = person and sensible_move(message)
        if button and token_of(button) not in self.decisions[person.id]:
            self.decisions[person.id][token_of(button)] = move_of(button)
            for _ in range(1 + twice):
                asyncio.get_running_loop().call_later(delay, self._tap, person, message, button)

    def play_on(self):
        """Answer the prompts that are waiting, and all that follow."""
        self._sandbox.subscribe(lambda event: isinstance(event, Message) and self.hear(event))
        for person in self.people:
            for message in person.chat.bot_messages:
                self.hear(message)

    async def prompts(self):
        """Each person's newest message with move buttons, once all have one."""

        def newest(person):
            return next(filter(sensible_move, reversed(person.chat.messages)), None)

        await self._until(lambda: all(map(newest, self.people)))
        return [newest(person) for person in self.people]

    async def result(self):
        return await self._until(lambda: self.group.find(button="Rematch"))

    async def record(self):
        self.people[0].say("/record", self.home)
        return await self._until(lambda: next((m.document for m in self.home.messages if m.document), None))

    async def board_is_clear(self):
        await self._until(lambda: any("No game is running" in each.text for each in self.group.pinned))

    def _choose_text(self):
        """A worker that lives for a second has no time to draw everyone's turns."""
        for person in self.people[self.readers_of_pictures :]:
            person.tap_data(person.chat.bot_messages[0], "s:main:pictures=off")

    async def _open_lobby(self):
        for person in self.people:
            person.start()
        self.group.add_bot()
        await self._until(lambda: all(person.chat.find() for person in self.people) and self.group.find())
        self._choose_text()
        if self.pins_board:
            self.group.promote_bot(can_pin_messages=True)
        self.people[0].say(f"/new {self._arguments}", self.group)
        if self.pins_board:  # or a quick game may be over before any worker has lived to post a board
            await self._until(lambda: self.group.pinned)
        return await self._note_table()

    async def _note_table(self):
        lobby = await self._until(self._lobby)
        self.table_id = lobby.button("Deal").data.split(":")[1]
        return lobby

    def _tap(self, person, message, button):
        self.taps.append(person.tap(message, button))

    def _lobby(self):
        return self.home.find(button="Deal")

    async def _until(self, condition):
        return await until(condition, self._within, every=0.1)


class Friends(Party):
    """They have no group, and meet by the host's link."""

    def __init__(self, sandbox, players, arguments, within):
        super().__init__(sandbox, players, arguments, within)
        self.group = None

    @property
    def home(self):
        return self.people[0].chat

    async def deal(self):
        host, *guests = self.people
        for person in self.people:
            person.start()
        await self._until(lambda: all(person.chat.find() for person in self.people))
        self._choose_text()
        host.say(f"/new {self._arguments}")
        lobby = await self._note_table()
        for guest in guests:
            guest.open_link(lobby)
        await self._until(lambda: all(guest.name in self._lobby().text for guest in guests))
        host.tap(self._lobby(), "Deal")

    async def result(self):
        await self._until(lambda: all(person.chat.find(button="Rematch") for person in self.people))


class Latecomers(Party):
    """The host starts against a computer. A few moves in, all the others race for its seat."""

    _MOVES_ALONE = 3

    def __init__(self, sandbox, players, arguments, within, pins_board):
        super().__init__(sandbox, players, arguments, within, pins_board)
        self._held = []  # the host's taps, which wait so that the game cannot end before the race
        self._is_taken = False

    async def deal(self):
        host, *others = self.people
        lobby = await self._open_lobby()
        host.tap_data(lobby, f"bot:{self.table_id}:easy")
        await self._until(lambda: "Easy" in self._lobby().text)
        host.tap(self._lobby(), "Deal")
        await self._until(lambda: self._held)
        others[0].say("/join", self.group)
        offer = await self._until(lambda: self.group.find(button=TAKE_OVER))
        button = offer.button(TAKE_OVER)
        for person in [*others, others[0]]:
            person.tap(offer, button)
        await self._until(lambda: self.group.find("takes over from"))
        self._is_taken = True
        for tap in self._held:
            super()._tap(*tap)

    def _tap(self, person, message, button):
        is_host = person is self.people[0]
        if is_host and not self._is_taken and len(self.decisions[person.id]) > self._MOVES_ALONE:
            self._held.append((person, message, button))
        else:
            super()._tap(person, message, button)


class InTheApp(Party):
    """All but the host play at the Mini App's table, and never tap in their chats."""

    def __init__(self, sandbox, players, arguments, within, pins_board, url):
        super().__init__(sandbox, players, arguments, within, pins_board)
        self._url, self._by_chat, self._sent = url, {self.people[0].id: self.people[0]}, set()

    async def result(self):
        self.phones = [Phone(self._sandbox, each, self.table_id, self._decide) for each in self.people[1:]]
        async with ClientSession() as client, asyncio.TaskGroup() as self._tasks:
            for phone in self.phones:
                self._tasks.create_task(phone.stay_open(client, self._url))
        return await super().result()

    def _decide(self, phone):
        """A move that is still asked for after a reconnection is sent again. One in ten is sent twice."""
        if (move := phone.sensible_move()) and (phone, phone.connections, move["token"]) not in self._sent:
            self._sent.add((phone, phone.connections, move["token"]))
            self.decisions[phone.person.id][move["token"]] = move["move"]
            for _ in range(1 + (len(self._sent) % 10 == 0)):
                self._tasks.create_task(phone.send(move))
