"""Four people and their group, who play by tapping what the bot sends them."""

import asyncio
import time
from dataclasses import dataclass
from itertools import takewhile

from tgbot.sandbox import Tap
from tgbot.sandbox.tapper import move_of, sensible_move

NAMES = ("Ann", "Bob", "Cleo", "Dan")
PATIENCE = 90  # seconds


@dataclass
class Turn:
    """One tapped move, and how many seconds later each of its effects reached Telegram."""

    tap: Tap
    began: float
    receipt: float | None = None
    log: float | None = None
    prompt: float | None = None


def button_for(message, action):
    return next((b for row in message.buttons for b in row if (b.data or "").startswith(f"{action}:")), None)


class Party:
    def __init__(self, sandbox, title):
        self.people = [sandbox.person(name, started=True) for name in NAMES]
        self.group = sandbox.group(title, *self.people)
        self.group.add_bot()
        self.table_id = None
        self.over = True
        self.prompts = {}  # by person, those not yet tapped
        self.turns = []  # of this game
        self.heard = dict.fromkeys([self.group, *(person.chat for person in self.people)], 0)
        self._bot = sandbox.bot_username
        self._unlogged = []
        self._tapped = set()
        self._news = asyncio.Event()

    def hear(self, event):
        self._news.set()
        if isinstance(event, Tap):
            return
        self.heard[event.chat] += 1
        now, turn = time.perf_counter(), self.turns[-1] if self.turns else None
        if event.chat is self.group:
            self.over = self.over or event.photo is not None  # the chart is a game's last message
            while self._unlogged:
                logged = self._unlogged.pop()
                logged.log = now - logged.began
            return
        person = event.chat.person
        if turn and turn.receipt is None and person is turn.tap.person:
            turn.receipt = now - turn.began
        # An edit that was under way when a prompt was tapped still has its buttons.
        if (button := sensible_move(event)) and button.data not in self._tapped:
            self.prompts[person] = event
            if turn and turn.prompt is None:
                turn.prompt = now - turn.began
        elif self.prompts.get(person) is event:
            del self.prompts[person]

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            ends = "\n\n".join(chat.transcript()[-600:] for chat in self.heard)
            raise TimeoutError(f"The bot has left {self.group.title} waiting:\n{ends}") from None

    async def say(self, person, text, where=None):
        """Returns the bot's next message in that chat."""
        chat = where or person.chat
        said = person.say(text, where)
        await self.until(lambda: chat.messages[-1] is not said)
        return chat.messages[-1]

    async def press(self, person, message, data):
        """Tap, and wait for the answer and for the message to change."""
        before, tap = message.text, person.tap_data(message, data)
        await self.until(lambda: tap.answer and message.text != before)

    async def settle_in(self, pictures):
        """Everyone asks to be asked for every move, and sees the once-only question about their zone."""
        await self.until(lambda: self.heard[self.group])
        for person in self.people:
            settings = await self.say(person, "/settings")
            if not pictures:
                person.tap_data(settings, "s:main:pictures=off")
            for data in ("s:zone:", "s:main:asking=ask"):
                tap = person.tap_data(settings, data)
                await self.until(lambda tap=tap: tap.answer)

    async def deal(self, preset="sevens", clock="6h"):
        host, *guests = self.people
        self.turns, self.over, self._tapped = [], False, set()
        said = host.say(f"/new@{self._bot} {preset} {clock}", self.group)
        await self.until(lambda: self._lobby_after(said))
        lobby = self._lobby_after(said)
        for guest in guests:
            await self.press(guest, lobby, button_for(lobby, "join").data)
        deal = button_for(lobby, "deal").data
        self.table_id = deal.split(":")[1]
        await self.press(host, lobby, deal)
        await self.until(lambda: len(self.prompts) == len(NAMES) and self.group.messages[-1] is not lobby)

    def _lobby_after(self, said):
        newer = takewhile(lambda message: message is not said, reversed(self.group.messages))
        return next((message for message in newer if button_for(message, "deal")), None)

    async def deal_baseline(self):
        self.over = False
        self.people[0].say(f"/deal@{self._bot}", self.group)
        await self.until(lambda: self.prompts)

    @property
    def swapping(self):
        return any(move_of(sensible_move(prompt)) == "ready" for prompt in self.prompts.values())

    def tap(self):
        """Ready, then the lowest cards that fit."""
        person = next(iter(self.prompts))
        prompt = self.prompts.pop(person)
        button = sensible_move(prompt)
        turn = Turn(person.tap(prompt, button), time.perf_counter())
        self._tapped.add(button.data)
        self.turns.append(turn)
        # The group is told of Ready only when the last player has said it.
        if not (move_of(button) == "ready" and self.prompts):
            self._unlogged.append(turn)
        return turn

    async def move(self):
        """Returns when all that the move causes has arrived, so that nothing merges with the next move's."""
        turn = self.tap()
        await self.until(lambda: turn.tap.answer)
        assert not turn.tap.answer.text, f"{turn.tap.data} was refused: {turn.tap.answer.text}"
        await self.until(lambda: turn.receipt and not self._unlogged and (self.prompts or self.over))
        return turn

    async def finish_swap(self):
        while self.swapping:
            await self.move()

    async def play(self, most=10_000):
        """To the end of the game, or for this many moves. Returns how many were made."""
        for made in range(most):
            if self.over:
                return made
            await self.move()
        return most
