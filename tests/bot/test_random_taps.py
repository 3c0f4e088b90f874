"""Weeks of random use. SEEDS=50 tries more of them."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest

from core.computer.levels import choose
from core.computer.review import review
from core.daily import play_as
from tests.bot.league.games import back_up, check_leagues, count_many, forget, restore, rig, traces_of
from tests.club import DAY, HOUR, MINUTE, open_club
from tgbot.actions.people.groups import migrate
from tgbot.runtime import daily_dealer, reviewer, search_pool
from tgbot.sandbox.tapper import move_buttons

GROUP_TEXTS = (
    "/new|/new 60s|/new pub none|/join|/join|/deal|/deal|/addbot easy|/leave|/cancel|/nudge|/rules"
    "|/stats|/record|/league|/history|/league forfeit sings|/daily|/cup"
)
PRIVATE_TEXTS = (
    "/hand|/games|/settings|/solo easy|/away 1d|/away off|/timezone tokyo|/start|hello|/new|/history"
    "|/stats|/daily"
)


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    """`hard` plays as `normal`, and reviews are brief. Their strength is not what is tried here."""
    for module in (search_pool, daily_dealer, reviewer):
        monkeypatch.setattr(module, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    monkeypatch.setattr(search_pool, "choose", lambda _level, *rest: choose("normal", *rest))
    monkeypatch.setattr(daily_dealer, "play_as", lambda _level, seed: play_as("normal", seed))
    monkeypatch.setattr(daily_dealer, "open_seed", str)
    monkeypatch.setattr(reviewer.os, "nice", lambda _: 0)
    monkeypatch.setattr(reviewer, "review", partial(review, effort=500))


class Weeks:
    def __init__(self, club, seed, backup):
        self.club, self.random, self.backup = club, Random(seed), backup
        self.people, self.forgotten, self.most_counted = [], [], 0

    async def begin(self):
        for _ in range(5):
            self.newcomer()
        self.group = await self.club.group(self.people, kind="group")
        self.first_id = self.group.id
        for person in self.people[:3]:
            await self.club.set_profile(person, pictures=False)
        self.group.promote_bot(can_manage_tags=True)
        await self.admin_taps("lgset:tag")

    def newcomer(self):
        """Two of them share a name, and one has not pressed Start."""
        number = len(self.people) + len(self.forgotten)
        name = "Alex" if number < 2 else f"Person{number:03}"
        person = self.club.telegram.person(name, language_code="el" if number == 1 else "en")
        if number != 3:
            person.start()
        self.people.append(person)
        return person

    def member(self):
        return self.random.choice([person for person in self.people if self.group.has(person.id)])

    async def admin_taps(self, data):
        page = next(each for each in reversed(self.group.bot_messages) if not (each.photo or each.document))
        await self.club.tap_data(self.people[0], page, data)

    async def wait(self):
        await self.club.wait(self.random.choice([MINUTE, HOUR, 7 * HOUR, 2 * DAY, 6 * DAY]))

    async def type_something(self):
        chat = self.random.choice([self.group, self.group, (person := self.member()).chat])
        texts = GROUP_TEXTS if chat is self.group else PRIVATE_TEXTS
        await self.club.say(person, self.random.choice(texts.split("|")), chat)

    async def tap_something(self):
        chat = self.random.choice([self.group, (person := self.member()).chat])
        messages = [message for message in chat.bot_messages if message.buttons]
        for message in self.random.sample(messages[-self.random.choice([1, 3, 30]) :], min(len(messages), 1)):
            buttons = [button for row in message.buttons for button in row if button.data]
            buttons = (self.random.random() < 0.6 and move_buttons(message)) or buttons
            if buttons := [button for button in buttons if not button.data.startswith("forget")]:
                await self.club.tap(person, message, self.random.choice(buttons))

    async def play_a_game(self):
        """Whichever is running or can be dealt, with a card or two each."""
        club, host = self.club, self.member()
        if not (tables := await self.running()):
            for person, text in [
                (host, "/new"),
                (self.member(), "/join"),
                (self.member(), "/join"),
                (host, "/deal"),
            ]:
                await club.say(person, text, self.group)
            tables = await self.running()
        for table in tables[:1]:
            seated = [person for user in table.users for person in self.people if person.id == user]
            hands = self.random.choices([0, 1, 2], k=len(table.seats) - 1)
            await rig(
                club,
                table.id,
                seated,
                "4h",
                *(f"6{suit} 7{suit} 8{suit}"[: 3 * n + 2] for n, suit in zip(hands, "cdsh", strict=False)),
            )
            if prompt := await club.prompt(seated[0], table.id):
                await club.tap(seated[0], prompt, move_buttons(prompt)[0])

    async def running(self):
        """Those that can be rigged."""
        tables = [
            await self.club.table(each.decode())
            for each in await self.club.redis.zrange("sh:deadlines", 0, -1)
        ]
        return [
            table
            for table in tables
            if table.stage == "playing" and table.home.has_result and len(table.seats) <= 5
            if not (table.takeovers or table.game.resigned) and all(s.user or s.computer for s in table.seats)
        ]

    async def run_the_league(self):
        results = [
            key.decode().rpartition(":")[2] for key in sorted(await self.club.redis.keys("sh:result:*"))
        ]
        season, wanted = self.random.randint(1, 2), self.random.choice(["on", "off"])
        choices = [f"lgend:{season}:yes", f"lglist:{season}:{self.member().id}:{wanted}", "lgset:month"]
        await self.admin_taps(self.random.choice([*choices, *(f"lgvoid:{each}:yes" for each in results[:3])]))

    async def come_or_go(self):
        person = self.random.choice(self.people[1:])
        (person.leave if self.group.has(person.id) else person.join)(self.group)
        await self.club.settle()

    async def upgrade(self):
        """Nobody tells the bot, so a second league begins."""
        self.group.migrate(updates=False)
        await self.count_a_game()

    async def back_up_or_restore(self):
        if not self.backup.exists():
            return await back_up(self.club, self.backup)
        await restore(self.club, self.backup)
        await self.count_a_game()
        self.backup.unlink()
        for person in self.forgotten:  # whom the backup may have brought back
            await self.check_forgetting(person)

    async def forget_someone(self):
        self.forgotten.append(person := self.people.pop(self.random.randrange(2, len(self.people))))
        await self.check_forgetting(person)
        self.newcomer().join(self.group)

    async def check_forgetting(self, person):
        await self.club.say(person, "/start")
        await forget(self.club, person)
        await self.club.wait(15 * MINUTE)
        assert await self.traces(person) == []

    async def traces(self, person):
        """An open lobby knows whom its host has removed, or /forget would be a way back in."""
        found = await traces_of(self.club, person)
        tables = {key: await self.club.table(key.decode().removeprefix("sh:table:")) for key in found}
        return [
            key
            for key, table in tables.items()
            if not (table and table.lobby.guest(person.id) and table.is_open)
        ]

    async def hold_a_cup(self):
        await self.club.say(self.people[0], "/cup Mug", self.group)
        for person in self.people[1:]:
            if self.group.has(person.id):
                person.say("/join", self.group)
        await self.club.say(self.people[0], "/deal", self.group)

    async def count_a_game(self):
        """Much cheaper than playing it."""
        await self.club.say(self.people[0], "/help", self.group)  # the bot may not know its new id yet
        known = await self.club.worker.service.read(
            lambda work: work.players(each.id for each in self.people)
        )
        users = [each.id for each in self.random.sample(known, min(len(known), self.random.randint(2, 4)))]
        await count_many(self.club, self.group.id, [users], f"game{self.random.getrandbits(32)}")
        await self.club.settle()

    async def run(self):
        times = {
            self.tap_something: 50,
            self.type_something: 20,
            self.wait: 10,
            self.count_a_game: 8,
            self.play_a_game: 5,
            self.run_the_league: 6,
            self.back_up_or_restore: 4,
            self.come_or_go: 2,
            self.forget_someone: 2,
            self.hold_a_cup: 1,
            self.upgrade: 1,
        }
        for step in self.random.sample(list(times), sum(times.values()), counts=times.values()):
            await step()
            self.most_counted = max(self.most_counted, await check_leagues(self.club))


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))
async def test_no_weeks_of_random_use_strand_a_table_skew_a_league_or_remember_the_forgotten(seed, tmp_path):
    async with open_club(seed=seed, start="2027-03-15 12:00", faultless=False) as club:
        weeks = Weeks(club, seed, tmp_path / "backup")
        await weeks.begin()
        await weeks.run()
        await weeks.forget_someone()

        running = [await club.table(each.decode()) for each in await club.redis.zrange("sh:deadlines", 0, -1)]
        for table in running:
            assert table.stage == "lobby" or table.paused or any(seat.wait for seat in table.seats)
            for person in weeks.people:
                if (index := table.seat_of(person.id)) is not None and table.seats[index].wait:
                    assert await club.prompt(person, table.id) or not table.seats[index].profile.reachable
        await club.wait(70 * DAY)
        await check_leagues(club)
        assert weeks.most_counted, "no game was finished, so nothing was checked"
        assert await club.worker.deadlines.open_tables() == 0
        assert [await traces_of(club, person) for person in weeks.forgotten] == [[]] * len(weeks.forgotten)
        assert not club.worker.alerts.digest()
        # A restore loses track of messages, and an upgrade that nobody told of is learnt from refusals.
        refused = [call for call in club.telegram.calls.refusals if call.chat_id != weeks.first_id]
        expected = ("not modified", "not found", "can't be deleted")
        assert [call for call in refused if not any(each in call.description for each in expected)] == []

        await club.worker.service.run(partial(migrate, old_id=weeks.first_id, new_id=weeks.group.id))
        await check_leagues(club)
        kinds = {key.split(b":")[1].decode() for key in await club.redis.keys(f"*{weeks.group.id}*")}
        # The label of someone who sat down but never played is kept until they are forgotten.
        assert kinds <= {"group", "live", "pace", "notes", "namesakes"}, "the group is still in two halves"
