"""A group of people who play one game in real time, knowing only what Telegram shows them.

They answer each prompt once and never ask for it again, so a lost tap or a lost prompt hangs the game.
"""

import asyncio

from tgbot.sandbox import Message
from tgbot.sandbox.tapper import move_of, sensible_move
from tools.bot_process import until


def token_of(button):
    return button.data.split(":")[2]


NAMES = ("Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hana")


class Party:
    def __init__(self, sandbox, players=2, arguments="", within=60):
        self.people = [sandbox.person(name) for name in NAMES[:players]]
        self.group = sandbox.group("Friday Club", *self.people)
        self.table_id = None
        self.decisions = {person.id: {} for person in self.people}  # token to move, in order
        self.taps = []
        self._sandbox, self._arguments, self._within = sandbox, arguments, within
        self._by_chat = {person.id: person for person in self.people}

    async def deal(self):
        host, *guests = self.people
        for person in self.people:
            person.start()
        self.group.add_bot()
        await self._until(lambda: all(person.chat.find() for person in self.people) and self.group.find())
        host.say(f"/new {self._arguments}", self.group)
        lobby = await self._until(self._lobby)
        self.table_id = lobby.button("Deal").data.split(":")[1]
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
        self.people[0].say("/record", self.group)
        return await self._until(lambda: next((m.document for m in self.group.messages if m.document), None))

    def _tap(self, person, message, button):
        self.taps.append(person.tap(message, button))

    def _lobby(self):
        return self.group.find(button="Join")

    async def _until(self, condition):
        return await until(condition, self._within, every=0.05)
