"""What a release stored, and the buttons that it sent, must work in every later one."""

from collections import Counter
from pathlib import Path

import pytest

from core.record import read_record, replay
from tests.club import DAY, HOUR, MINUTE
from tests.faults.scenes import play_out
from tests.released.dumps import opened
from tgbot.runtime.backups import restore
from tgbot.store.backup.file import Reader

each_format = pytest.mark.parametrize("version", [1, 2])
KEPT = ("table", "journal", "group", "player", "league", "season", "result", "rulebook", "subscribers")
STAGES = {
    1: {"closed": 1, "finished": 1, "lobby": 1, "playing": 4},
    2: {"closed": 1, "finished": 4, "lobby": 4, "playing": 8},
}


async def tables_in(club, dump):
    ids = [key.removeprefix("sh:table:") for key in dump["keys"] if key.startswith("sh:table:")]
    return [await club.table(each) for each in ids]


def data_in(message):
    return [button.data for row in message.buttons for button in row if button.data]


async def anywhere(club, person, group=None):
    """A message to send a button's data from."""
    return (await club.say(person, "/help", group))[-1]


async def play_to_the_end(club, dump, people, groups, table):
    group = next((each for each in groups.values() if each.id == table.home.chat), None)
    seated = [person for person in people.values() if person.id in table.users]
    if table.stage == "lobby":
        if len(seated) == 1:
            seated.append(people["Kim"])
            await club.tap_data(seated[1], await anywhere(club, seated[1]), f"join:{table.id}")
        if (await club.table(table.id)).stage == "lobby":
            await club.tap_data(seated[0], await anywhere(club, seated[0], group), f"deal:{table.id}")
    elif not table.paused and (seat := next((seat for seat in table.seats if seat.wait), None)):
        (person,) = (person for person in seated if person.id == seat.user)
        live = f"m:{table.id}:{seat.token}:"
        sent = dump["buttons"][person.name] + data_in(
            await club.prompt(person, table.id) or person.chat.messages[-1]
        )
        old = next(data for data in sent if data.startswith(live))
        assert not (await club.tap_data(person, await anywhere(club, person), old)).text
        assert (await club.table(table.id)).journal > table.journal
    for person in seated:
        if table.paused:
            await club.tap_data(person, await anywhere(club, person), f"back:{table.id}")
        if "chats" not in dump:
            await club.tap_data(person, await anywhere(club, person), f"open:{table.id}")
    await play_out(club, table.id, seated)
    assert (await club.table(table.id)).stage == "finished"


@each_format
async def test_every_game_plays_on_from_the_buttons_already_sent(version):
    async with opened(version) as (club, dump, people, groups):
        assert people["Eve"].chat.find("Your games")
        assert people["Finn"].chat.find("What I store")
        tables = await tables_in(club, dump)
        assert Counter(table.stage for table in tables) == STAGES[version]

        for table in tables:
            if table.is_open:
                await play_to_the_end(club, dump, people, groups, await club.table(table.id))
        await club.wait(DAY)

        for name in groups.keys() - {"Cancelled"}:
            (file,) = await club.say(groups[name].owner, "/record", groups[name])
            assert list(replay(read_record(file.document)))[-1][0].phase == "over"
        (stats,) = await club.say(people["Ann"], "/stats", groups["Finished"])
        assert "1 game" in stats.text
        # What that release had posted offers nothing now that has ceased to be possible.
        over = ("m", "b", "plan", "amend", "menu", "join", "deal", "clock", "notnow", "take")
        for messages in dump["messages"].values():
            for message in (each for each in messages if not each.deleted):
                assert not [data for data in data_in(message) if data.split(":")[0] in over], message


async def test_the_messages_of_format_2_are_kept_current_and_not_posted_again():
    async with opened(2) as (club, dump, people, groups):
        old, league = dump["messages"], groups["League"]
        (board,), prompt = league.pinned, people["Hana"].chat.find(button="⋯")
        untouched = ("Ann", "Bob", "Gus", "Hana", "Ivo", "Jo", "Kim", "Lea", "Max", "Nia", "Otto")
        await club.wait(MINUTE)
        for name in (*untouched, "Rules", "Rematch", "Takeover", "Lobby", "Swap"):
            assert set((groups.get(name) or people[name].chat).bot_messages) <= set(old[name]), name
        assert league.bot_messages[-1].photo, "the league's picture was still in the outbox"
        assert prompt.photo and prompt in old["Hana"]

        table_id = data_in(prompt)[0].split(":")[1]
        (log,) = (each for each in old["League"] if "Good luck" in each.text)
        before = {message: len(message.history) for message in (board, log, prompt)}
        await club.play(table_id, [people["Hana"]], moves=1)
        await club.wait(MINUTE)
        assert all(len(message.history) > count for message, count in before.items())
        assert league.pinned == [board]

        lobby = next(
            each for each in old["Rules"] if any(data.startswith("clock:") for data in data_in(each))
        )
        joins = f"join:{data_in(lobby)[0].split(':')[1]}"
        (invitation,) = (each for each in old["Kim"] if joins in data_in(each))
        await club.tap_data(people["Kim"], invitation, joins)
        assert "Kim" in lobby.text
        assert invitation.deleted or joins not in data_in(invitation)


async def test_what_people_made_in_format_2_is_all_there():
    async with opened(2) as (club, dump, people, groups):
        gus, jo, kim, otto = (people[name] for name in ("Gus", "Jo", "Kim", "Otto"))
        league = groups["League"]
        standings = (await club.say(gus, "/league", league))[-1].text
        assert all(part in standings for part in ("Season 2", "Ivo", "buys the coffee"))
        page = await anywhere(club, gus, league)
        await club.tap_data(gus, page, "lgtab:seasons:0:1")
        assert "Champion" in page.text
        await club.tap_data(gus, page, "lgset:no_tag")
        assert not league.tag_of(people["Ivo"])

        gus.open_link(
            next(link for each in dump["messages"]["Jo"] for link in each.links if "rules_" in link)
        )
        await club.settle()
        assert "Cellar" in gus.chat.bot_messages[-1].text
        for person, name, option in ((kim, "mine", "jokers"), (jo, "cellar", "stacking")):
            await club.say(person, f"/solo {name}")
            tables = await club.worker.service.read(
                lambda work, user=person.id: work.tables(work.player(user).tables)
            )
            assert getattr(tables[-1].game.rules, option)

        await club.wait(5 * HOUR)
        assert set(otto.chat.bot_messages) <= set(dump["messages"]["Otto"]), "he is asleep"
        await club.wait(HOUR)
        (morning,) = set(otto.chat.bot_messages) - set(dump["messages"]["Otto"])
        assert not morning.silent


@each_format
async def test_every_kind_of_button_already_sent_is_still_understood(version):
    async with opened(version) as (club, dump, people, groups):
        one_of_each = {
            (name in groups, data.split(":")[0]): (name, data)
            for name, buttons in dump["buttons"].items()
            for data in buttons
        }
        for name, data in one_of_each.values():
            person = people.get(name) or groups[name].members[-1]
            answer = await club.tap_data(person, await anywhere(club, person, groups.get(name)), data)
            assert answer.text != "This button no longer works.", data


async def test_the_released_buttons_that_are_not_in_the_dump_do_what_they_did():
    async with opened(1) as (club, dump, people, groups):
        dan, eve, finn = people["Dan"], people["Eve"], people["Finn"]
        lobby, swap, play = (table_in(dump, name) for name in ("Lobby", "Swap", "Play"))
        tapped = {data.split(":")[0] for buttons in dump["buttons"].values() for data in buttons}

        async def tap(person, group, data):
            tapped.add(data.split(":")[0])
            answer = await club.tap_data(person, await anywhere(club, person, groups.get(group)), data)
            assert answer.text != "This button no longer works.", data
            return answer

        await tap(dan, "Lobby", f"preset:{lobby}:fives")
        await tap(dan, "Lobby", f"bot:{lobby}:easy")
        table = await club.table(lobby)
        assert (table.rules.preset, table.seats[-1].computer) == ("fives", "easy")
        assert (await tap(dan, "Lobby", "edit:")).url

        assert "for a day" in (await tap(dan, "Swap", f"time:{swap}")).text
        await tap(dan, "Swap", f"keep:{swap}")
        assert (await club.table(swap)).stage == "playing"
        assert "tap again" in (await tap(dan, "Swap", f"cancel:{swap}")).text  # it names no state of the game
        await club.press(dan, "Cancel the game", groups["Swap"])
        assert (await club.table(swap)).stage == "closed"

        await tap(eve, None, f"open:{play}")
        assert "Play" in eve.chat.messages[-1].text
        await tap(eve, None, f"quit:{play}")
        assert eve.chat.find(button="Stay")
        await tap(eve, None, f"stay:{eve.id}")
        assert (await club.table(play)).has_player(eve.id)
        await tap(eve, None, f"resign:{play}:{eve.id}")
        assert not (await club.table(play)).has_player(eve.id)

        await tap(finn, None, "forget")
        assert not await club.redis.exists(f"sh:player:{finn.id}")
        assert len(tapped) == 32


def table_in(dump, group):
    return next(data for data in dump["buttons"][group] if data.startswith(("deal:", "peek:"))).split(":")[1]


@each_format
async def test_a_backup_restores_and_its_games_play_on(version):
    path = Path(__file__).with_name(f"format-{version}.backup")
    async with opened(version) as (club, dump, people, groups):
        await club.redis.flushdb()
        club.now += 60  # the pacing has gone too

        with path.open("rb") as file:
            await restore(club.redis, Reader(file, path), club.worker.service)
        await club.settle()

        documents = {key for key in dump["keys"] if key.split(":")[1] in KEPT}
        assert documents <= {key.decode() for key in await club.redis.keys()}
        for name in ("Swap", "Play") if version == 1 else ("League", "Takeover"):
            restored = groups[name].find("restored from a backup")
            await play_out(club, restored.button("Table").data.split(":")[1], people.values())
            assert groups[name].find(button="Rematch")
