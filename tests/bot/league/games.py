"""Games that end in one move, many results without the games, and checks of all that is stored."""

from collections import Counter, defaultdict
from functools import partial

from msgspec import msgpack
from msgspec.structs import replace
from pytest import approx

from benchmarks.speed.league import count_game
from tgbot.actions.lobby.guests import note_group
from tgbot.chat.buttons.people import Forget
from tgbot.model.journal import Entry
from tgbot.model.league.career import PAGE_LENGTH, page_id
from tgbot.model.league.ranking import Row
from tgbot.model.league.standings import member_id, season_id
from tgbot.runtime import backups
from tgbot.store import codec, keys
from tgbot.store.backup.file import Reader
from tgbot.store.backup.reading import stored_documents

HANDS = ["5h", "5c 6c", "5d 6d 7d", "5s 6s 7s 8s"]


async def friends(club, names=3, **how):
    people = await club.people(names, asking="ask")
    return await club.group(people, **how), people


async def rig(club, table_id, people, *seats):
    """Without the swaps that were made by themselves, so that the record still replays."""
    for index, entry in enumerate(await club.journal(table_id)):
        if entry.move:
            await club.redis.lset(keys.journal(table_id), index, codec.write_entry(Entry()))
    await club.rig(table_id, people, *seats)


async def win(club, table_id, people, *seats):
    await rig(club, table_id, people, "4h", *seats)
    await club.move(people[0], table_id, "play 4")


async def finish(club, group, *order):
    """A game that these people finish in this order. Returns its id."""
    table_id = await club.deal(group, order)
    await win(club, table_id, order, *HANDS[: len(order) - 1])
    return table_id


async def count_many(club, chat, orders, name="game"):
    for number, users in enumerate(orders):
        await club.worker.service.run(partial(_count, chat, f"{name}{number}x", users))


def _count(chat, table_id, users, work):
    for player in work.players(users if chat else ()):
        note_group(player, work.group(chat))
    count_game(work, chat, table_id, users)


async def season_text(club, group, person):
    await club.say(person, "/history", group)
    page = group.bot_messages[-1]
    await club.tap(person, page, "Seasons")
    return page.text


async def forget(club, person):
    await club.say(person, "/forget")
    await club.tap_data(person, person.chat.bot_messages[-1], Forget().data)


async def traces_of(club, person):
    """The keys that hold their name or id."""
    redis, found = club.redis, []
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"set": redis.smembers,
        b"stream": redis.xrange,
    }
    traces = person.name, str(person.id), repr(msgpack.encode(person.id))[2:-1]
    for key in await redis.keys():
        if read := readers.get(await redis.type(key)):
            stored = repr((key, await read(key)))
            # A chat's pacing expires within moments, but by Redis's clock and not the test's.
            if any(trace in stored for trace in traces) and not 0 < await redis.pttl(key) <= 120_000:
                found.append(key)
    return found


async def back_up(club, file):
    await backups.back_up(club.redis, file, lambda: club.now)


async def restore(club, file):
    await club.redis.flushdb()
    club.now += 60
    await club.restart()
    with file.open("rb") as opened:
        await backups.restore(club.redis, Reader(opened, file), club.worker.service)
    await club.settle()


async def check_leagues(club):
    """Every figure of every league is what the stored results add up to. Returns how many count."""
    stored = defaultdict(dict)
    async for key, raw in stored_documents(club.redis):
        if key[0] in ("league", "season", "member", "result", "page", "player"):
            document = codec.read_document(key, raw)
            stored[key[0]][document.id] = document
    results, members = stored["result"], stored["member"].values()
    assert {result.league for result in results.values()} <= {None, *stored["league"]}
    counted = [result for result in results.values() if result.counts]
    for player in stored["player"].values():
        assert (player.tally.games, player.tally.wins, player.tally.lasts) == _totals(counted, player.id)
    for league in stored["league"].values():
        pages = (stored["page"][page_id(league.history, n)] for n in range(0, league.results, PAGE_LENGTH))
        history = [results[each] for page in pages for each in page.items]
        assert sorted(r.id for r in history) == sorted(
            r.id for r in results.values() if r.league == league.id
        )
        games = [result for result in history if result.counts]
        people = {each.user: each for each in members if each.id == member_id(league.id, each.user)}
        assert people.keys() == {user for game in games for user in game.users}
        assert league.holders.keys() <= {seat.user for game in games[-1:] for seat in game.seats if seat.last}
        assert set(league.all_time.rows) == {member.all_time_row for member in people.values()}
        assert league.all_time.people == len(people)
        for user, member in people.items():
            assert (member.tally.games, member.tally.wins, member.tally.lasts) == _totals(games, user)
            assert member.rating.mu == approx(25 + sum(seat.gain for seat in _seats(games, user)))
        assert {game.season for game in games} <= set(range(1, league.season + 1))
        for number in range(1, league.season + 1):
            _check_season(stored["season"][season_id(league.id, number)], games, people)
    assert all(season.league in stored["league"] for season in stored["season"].values())
    assert all(int(member.id.partition(":")[0]) in stored["league"] for member in members)
    return sum(result.league is not None for result in counted)


def _check_season(season, games, people):
    games, rows = [game for game in games if game.season == season.number], {}
    for user in people:
        if seats := _seats(games, user):
            rows[user] = Row(user, sum(s.points for s in seats), len(seats), sum(s.last for s in seats))
        assert people[user].seasons.get(season.number) == rows.get(user)
    listed = [replace(row, rating=None) for row in season.ranking.rows if row.user]
    assert season.games == len(games) and season.off.keys() <= rows.keys()
    assert Counter(listed) == Counter(row for user, row in rows.items() if user not in season.off)
    assert season.ranking.people_with == Counter(row.points for row in season.ranking.rows)


def _seats(games, user):
    return [seat for game in games for seat in game.seats if seat.user == user]


def _totals(games, user):
    seats = _seats(games, user)
    return len(seats), sum(s.place == 1 and not s.by_stand_in for s in seats), sum(s.last for s in seats)
