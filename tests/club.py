"""The whole bot against the sandbox, on a clock that the test moves.

Nothing runs by itself and nothing sleeps: `settle` turns each part of the worker until all are idle.
Flood limits and the bot's pacing are both on, so time creeps forward while messages wait for their turn.
"""

import atexit
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime
from functools import cache
from itertools import count
from random import Random

from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisConnectionError

from core.cards import in_order, parse_cards
from core.position import Position, Seat
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play import turns
from tgbot.chat.handlers.membership import UPGRADE_NEWS_WITHIN
from tgbot.chat.state.tables import SeatChat, send_new_message
from tgbot.runtime.worker import Worker
from tgbot.sandbox import Sandbox
from tgbot.sandbox.tapper import move_buttons, move_of, sensible_move
from tgbot.settings import Settings
from tgbot.store import keys
from tools.real_redis import RealRedis

NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo"]
MINUTE, HOUR, DAY = 60, 3600, 86400
_DATABASES, _clubs = 16, count()  # a test may have several clubs open


def at(text):
    """Unix time for an ISO time, in UTC unless it says otherwise."""
    time = datetime.fromisoformat(text)
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def button_for(message, action):
    """A button by what it does, in any language."""
    buttons = (button for row in message.buttons for button in row)
    return next((button for button in buttons if (button.data or "").startswith(f"{action}:")), None)


def table_of(message):
    """The id of the table that a lobby or a prompt is for."""
    return (button_for(message, "deal") or button_for(message, "m")).data.split(":")[1]


@cache
def _shared_server():
    """One real Redis a test process: fakeredis would take as long again as all the rest of a test."""
    server = RealRedis("--appendonly", "no", "--databases", str(_DATABASES))
    atexit.register(server.close)
    server.start()
    return server


@asynccontextmanager
async def _empty_redis():
    url = f"{_shared_server().url}?db={next(_clubs) % _DATABASES}"
    # Without the bot's timeouts and its limit on connections, which would add a tenth to every test.
    async with Redis.from_url(url, socket_timeout=None, max_connections=10_000) as redis:
        await redis.flushdb()
        yield redis


@asynccontextmanager
async def open_club(redis=None, *, start="2027-01-11 12:00", seed=1, faultless=True, **settings):
    """With `faultless`, the test fails if Telegram refuses a call or the bot sets anything aside."""
    async with nullcontext(redis) if redis else _empty_redis() as redis:
        club = Club(redis, at(start), seed, settings)
        async with club.telegram:
            await club.restart()
            try:
                yield club
            finally:
                await club.worker.close()
    if faultless:
        assert not club.telegram.calls.refusals, club.telegram.calls.refusals
        assert not club.worker.alerts.digest()


class Club:
    def __init__(self, redis, now, seed, settings):
        self.redis, self.now, self.random, self.settings = redis, now, Random(seed), settings
        self.telegram = Sandbox(lambda: self.now)
        self.worker = None

    def new_worker(self):
        settings = Settings(self.telegram.token, bot_api_url=self.telegram.url, **self.settings)
        return Worker(settings, self.redis, lambda: self.now, self.random)

    async def restart(self):
        """A new worker, which knows only what is in Redis."""
        if self.worker:
            await self.worker.close()
        self.worker = self.new_worker()
        await self.worker.start()

    @asynccontextmanager
    async def without_redis(self):
        """Every command is refused, as by a server that is away."""
        pool = self.redis.connection_pool

        async def refuse(*_, **__):
            raise RedisConnectionError("connection refused")

        pool.get_connection = refuse
        try:
            yield
        finally:
            del pool.get_connection

    async def handle_updates(self):
        """Receive and act, sending nothing but answers to taps."""
        worker = self.worker
        received = await worker.poller.poll(0)
        worker.dispatcher.dispatch(await worker.inbox.take(1000))
        await worker.dispatcher.tasks.finish()
        return received

    async def settle(self, patience=5):
        """Until nothing is left to do within `patience` seconds."""
        worker = self.worker
        for _ in range(5000):
            busy = not self.telegram.all_confirmed and await self.handle_updates()
            busy = await worker.sweeper.sweep() or len(worker.search_pool.tasks) or busy
            await worker.search_pool.tasks.finish()
            next_at = await worker.courier.send_due()
            busy = len(worker.courier.tasks) or busy
            await worker.courier.tasks.finish()
            if not busy:
                if next_at > self.now + patience:
                    return
                await self._jump_to(next_at + 0.001)
        raise AssertionError("The bot never comes to rest")

    async def wait(self, seconds):
        """Time passes with the bot running, so each deadline is met when it falls due."""
        end = self.now + seconds
        while self.now < end:
            deadline = await self.worker.deadlines.earliest()
            behind, _ = await self.worker.outbox.backlog(self.now)
            stop = min(end, deadline or end, self.now + 30 if behind else end)
            await self._jump_to(max(stop, self.now + 0.001))
            await self.settle()

    async def wait_until(self, time):
        await self.wait(at(time) - self.now)

    async def outage(self, seconds):
        """Time passes with the bot down."""
        self.now += seconds
        await self.restart()
        await self.worker.sweeper.sweep()
        await self.handle_updates()
        await self.settle()

    async def _jump_to(self, time):
        self.now = max(self.now, time)
        await self.redis.set(keys.HEARTBEAT, self.now)

    async def say(self, person, text, where=None, **how):
        """Returns the bot's new messages in that chat."""
        chat = where or person.chat
        before = set(chat.messages)
        person.say(text, where, **how)
        await self.settle()
        return [message for message in chat.messages if message.from_bot and message not in before]

    async def tap(self, person, message, button, **how):
        """Returns the answer. Every tap must get one."""
        return await self._answer(person.tap(message, button, **how))

    async def tap_data(self, person, message, data):
        return await self._answer(person.tap_data(message, data))

    async def _answer(self, tap):
        await self.settle()
        assert tap.answer is not None, f"no answer to {tap.data}"
        return tap.answer

    async def press(self, person, label, chat=None):
        """Tap the newest button with this label."""
        message = (chat or person.chat).find(button=label)
        assert message, f"no button {label!r} in:\n{(chat or person.chat).transcript()}"
        return await self.tap(person, message, label)

    async def people(self, names=2, **profile):
        """People who have pressed Start. `profile` sets, say, their `zone`. They are old hands."""
        names = NAMES[:names] if isinstance(names, int) else names
        people = [self.telegram.person(name) for name in names]
        for person in people:
            person.start()
        await self.settle()

        def set_up(work):
            for player in work.players(person.id for person in people):
                update_profile(work, player, **{"pictures": False, "newcomer": False, **profile})

        await self.worker.service.run(set_up)
        await self.settle()
        return people

    async def set_profile(self, person, **fields):
        await self.worker.service.run(lambda work: update_profile(work, work.player(person.id), **fields))
        await self.settle()

    async def group(self, people, title="Friday Club", **how):
        group = self.telegram.group(title, *people, **how)
        group.add_bot()
        await self.settle()
        await self.wait(UPGRADE_NEWS_WITHIN)
        return group

    async def lobby(self, where, people, arguments=""):
        await self.say(people[0], f"/new {arguments}", where)
        lobby = next(message for message in reversed(where.messages) if button_for(message, "deal"))
        for person in people[1:]:
            person.tap(lobby, button_for(lobby, "join"))
            await self.handle_updates()
        await self.settle()
        return lobby

    async def deal(self, where, people, arguments=""):
        """Returns the table's id."""
        lobby = await self.lobby(where, people, arguments)
        table_id = table_of(lobby)
        await self.tap(people[0], lobby, button_for(lobby, "deal"))
        assert (await self.table(table_id)).start, lobby
        return table_id

    async def game(self, players=2, arguments="", **profile):
        """A group with a game just dealt: the group, its people, and the table's id."""
        people = await self.people(players, **{"asking": "ask", **profile})
        group = await self.group(people)
        return group, people, await self.deal(group, people, arguments)

    async def table(self, table_id):
        return await self.worker.service.read(lambda work: work.table(table_id))

    async def journal(self, table_id):
        return await self.worker.service.documents.journal(table_id, 0, (await self.table(table_id)).journal)

    async def rig(self, table_id, people, *seats, pile="", stock=""):
        """Put a dealt table in mid-play, with the first person on turn. A seat is `hand / up / down`."""

        def seat(text):
            hand, up, down = (parse_cards(zone) for zone in f"{text}//".split("/")[:3])
            return Seat(in_order(hand), in_order(up), down)

        def rig(work):
            table = work.table(table_id)
            order = [person.id for person in people]
            pages = [SeatChat.of(each).serial for each in table.seats]
            table.seats.sort(key=lambda each: order.index(each.user) if each.user else len(order))
            cards = tuple(map(seat, seats))
            position = Position(table.game.rules, cards, parse_cards(stock), parse_cards(pile), "play", 0)
            table.start = table.position = position
            for index, each in enumerate(table.seats):
                each.token, each.wait, SeatChat.of(each).serial = work.token(), None, max(pages)
                send_new_message(work, table, index)
            turns.advance(work, table)

        await self.redis.hdel(keys.cursors(table_id), *range(len(seats)))
        await self.worker.service.run(rig)
        await self.settle()

    async def prompt(self, person, table_id):
        """The message with this person's live move buttons, if they are being asked."""
        table = await self.table(table_id)
        live = f"m:{table_id}:{table.seats[table.seat_of(person.id)].token}:"
        for message in reversed(person.chat.messages):
            if any(button.data.startswith(live) for button in move_buttons(message)):
                return message
        return None

    async def move(self, person, table_id, notation):
        prompt = await self.prompt(person, table_id)
        assert prompt, f"{person.name} is not being asked:\n{person.chat.transcript()}"
        buttons = {move_of(button): button for button in move_buttons(prompt)}
        return await self.tap(person, prompt, buttons[notation])

    async def play(self, table_id, people, moves=2000, choose=sensible_move):
        """Everyone taps their prompts, until the game is over or this many moves are made."""
        while moves and (table := await self.table(table_id)).stage == "playing":
            waited_for = {seat.user for seat in table.seats if seat.wait}
            if not any(person.id in waited_for for person in people) and table.resume_at:
                await self.wait(max(table.resume_at - self.now, 0.01))
                continue
            person = next(person for person in people if person.id in waited_for)
            prompt = await self.prompt(person, table_id)
            assert prompt, f"{person.name} has no prompt:\n{person.chat.transcript()[-2000:]}"
            answer = await self.tap(person, prompt, choose(prompt))
            assert not answer.text
            moves -= 1
