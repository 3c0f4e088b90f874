"""A group that plays a whole cup in real time, and its audit."""

from collections import Counter

from tgbot.actions.cup.standings import ranking
from tgbot.model.cup import Cup
from tgbot.model.league.career import Career
from tools.party import Party

ROUNDS = 3


class CupParty(Party):
    def __init__(self, sandbox, players, arguments, within):
        super().__init__(sandbox, players, f"{arguments} short {ROUNDS} rounds Storm Cup", within)
        self.cup_id = None

    async def deal(self):
        host, *guests = self.people
        for person in self.people:
            person.start()
        self.group.add_bot()
        await self._until(lambda: all(person.chat.find() for person in self.people) and self.group.find())
        self._choose_text()
        host.say(f"/cup {self._arguments}", self.group)
        sign_up = await self._until(self._lobby)
        self.cup_id = sign_up.button("Join").data.split(":")[1]
        for guest in guests:
            guest.tap(sign_up, "Join")
        await self._until(lambda: all(guest.name in self._lobby().text for guest in guests))
        for _ in range(2):  # a double tap must not deal twice
            host.tap(self._lobby(), "Start the cup")

    async def result(self):
        await self._until(lambda: any(each.photo for each in self.group.messages))
        await self._until(lambda: all(person.chat.find("the champion") for person in self.people))

    async def record(self):
        """A cup has no record of its own."""

    async def audit(self, service):
        """Returns the figures, or raises."""
        cup = await service.read(lambda work: work.get(Cup, self.cup_id))
        assert (cup.stage, len(cup.rounds)) == ("finished", ROUNDS), f"cup {cup.id}: wrong rounds"
        tapped, tables_of = {user: [] for user in cup.users}, {user: set() for user in cup.users}
        for match in cup.matches:
            table = await service.read(lambda work, match=match: work.table(match.table))
            for seat in table.seats:
                tables_of[seat.user].add(table.id)
            for entry in await service.documents.journal(table.id, 0, table.journal):
                assert entry.by not in ("timeout", "autopilot"), f"{table.id}: nobody was asked"
                if entry.move and entry.by == "tap":
                    tapped[table.seats[entry.seat].user].append(entry.move)
        for person in self.people:
            shown = {tap.data.split(":")[1] for tap in self.taps if tap.person is person}
            assert shown == tables_of[person.id] and len(shown) == ROUNDS, f"cup {cup.id}: a wrong deal"
            assert tapped[person.id] == list(self.decisions[person.id].values()), (
                f"cup {cup.id}: moves differ"
            )
        await service.read(lambda work: self._check_counted_once(cup, work))
        return Counter(
            {
                "cups finished": 1,
                "rounds of cups": ROUNDS,
                "games of cups": len(cup.matches),
                "moves tapped": sum(map(len, tapped.values())),
            }
        )

    def _check_counted_once(self, cup, work):
        assert work.group(self.group.id).games == len(cup.matches), f"cup {cup.id}: wrong count of games"
        for player in work.players(cup.users):
            assert work.get(Career, player.id).results == ROUNDS, f"cup {cup.id}: wrong history"
            assert not player.tables, f"cup {cup.id}: somebody is still seated"
        champion = work.player(cup.entrants[ranking(cup)[0]].user).profile.first
        assert self.group.find(f"{champion} is the champion"), f"cup {cup.id}: wrong champion"

    def _lobby(self):
        return self.group.find(button="Start the cup")
