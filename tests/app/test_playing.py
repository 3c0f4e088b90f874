"""Playing through the app's socket, as its page does."""

import asyncio

import pytest
from msgspec.structs import replace

from core.cards import in_order, parse_cards
from core.position import Seat
from core.presets import read_rules
from tests.app.pages import open_app_club
from tests.club import MINUTE, button_for, table_of


async def game_by(club, rules, players):
    people = await club.people(players, asking="ask")
    lobby = await club.lobby(await club.group(people), people, "live")

    table_id = table_of(lobby)

    def choose(work):
        table = work.table(table_id)
        table.terms = replace(table.terms, rules=rules)

    await club.worker.service.run(choose)
    await club.tap(people[0], lobby, button_for(lobby, "deal"))
    return people, table_id


async def test_a_finished_game_is_replayed_for_its_players_and_its_group(app_club):
    group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "4h Kd", "5c 9d / Ah / 6s")
    member, stranger = await app_club.people(["Cleo", "Dan"])
    member.join(group)
    first, second = await app_club.page(ann, table), await app_club.page(bob, table)
    for page, move in ((first, "play 4"), (second, "play 5"), (first, "play K")):
        await page.move(move)
    assert first.table["result"]["headline"] == "You won!"

    for person in (ann, member):
        replay = await (await app_club.page(person)).ask(type="rewind", table=table)
        assert replay["steps"][-1]["board"]["seats"][1] == {
            "hand": ["9d"],
            "up": ["Ah"],
            "down": ["6s"],
            "note": "",
        }
    assert (await (await app_club.page(stranger)).ask(type="rewind", table=table))["type"] == "games"


async def test_the_chat_and_the_app_share_a_table(app_club):
    group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "4h 4s Kd", "5c 9d Tc", pile="3c", stock="Qh Qs Qd")
    page = await app_club.page(ann, table)
    assert {each["label"]: each["slots"] for each in page.table["choices"] if each["kind"] == "play"} == {
        "Play 4": ["hand:1"],
        "Play 4 4": ["hand:1", "hand:0"],
        "Play K": ["hand:2"],
    }

    assert await page.move("play 44") == ""
    await app_club.settle()
    assert "Ann played 4" in group.transcript()
    await app_club.move(bob, table, "play 9")
    await page.until("table")  # unasked
    assert page.table["status"] == "Your turn"
    assert page.table["board"]["pile"][-1] == "9d"


async def test_a_move_from_two_devices_and_the_chat_at_once_counts_once(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "Th Ts Td Kd", "5c 9d", pile="3c")
    pages, prompt = [await app_club.page(ann, table) for _ in range(2)], await app_club.prompt(ann, table)
    request = next(each["request"] for each in pages[0].table["choices"] if each["label"] == "Play 10 🔥")

    ann.tap_data(prompt, f"m:{table}:{request['token']}:play T")
    await asyncio.gather(*(page.ask(**request) for page in pages), app_club.handle_updates())
    await pages[0].ask(**request)

    assert [entry.move for entry in await app_club.journal(table)].count("play T") == 1


async def test_a_move_at_another_worker_arrives_unasked(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "4h Kd", "5c 9d", pile="3c")
    async with app_club.another_worker() as url:
        here, there = await app_club.page(ann, table), await app_club.page(bob, table, url=url)
        await here.move("play 4")
        assert (await there.until("table"))["status"] == "Your turn"


async def test_opening_tells_what_is_new_and_only_once(app_club):
    _group, (ann, bob, cleo), table = await app_club.game(3)
    for person in (ann, bob):
        await app_club.move(person, table, "ready")
    page = await app_club.page(ann, table)
    await page.look(visible=True)
    await page.look(visible=False)
    await app_club.move(cleo, table, "ready")

    again = await app_club.page(ann, table)
    assert [step["events"][0]["name"] for step in again.steps] == ["open"]
    await again.look(visible=True)
    await again.look(visible=False)
    assert not (await app_club.page(ann, table)).steps
    assert len((await app_club.page(ann, table, told=again.table["told"] - 2)).steps) == 2


async def test_a_snap_is_offered_out_of_turn(app_club):
    people, table = await game_by(app_club, read_rules({"snap": True}), 3)
    await app_club.rig(table, people, "9h Kd", "5c 9d", "4s 6d", pile="4h 4d 4c")
    page = await app_club.page(people[2], table)
    assert [each["kind"] for each in page.table["choices"]] == ["snap"]
    await page.move("play 4")
    assert [each.get("name") for each in page.steps[-1]["events"]] == ["snap", None, "burn", None]


async def test_the_cards_that_were_burned_and_picked_up_can_be_looked_at(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "Th Kd Ks Qs", "4c 5d", pile="3c")
    first, second = await app_club.page(ann, table), await app_club.page(bob, table)
    for page, move in ((first, "play T"), (first, "play KK"), (second, "pickup"), (first, "look")):
        await (page.look() if move == "look" else page.move(move))
    sheet = await first.press("Cards seen")
    assert {each["title"]: set(each["cards"]) for each in sheet["sections"]} == {
        "Burned": {"3c", "Th"},
        "Bob picked up": {"Kd", "Ks"},
    }


async def test_remarks_and_reactions_reach_the_others_as_text(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "Th Kd Ks", "4c 5d", pile="3c")
    first, second = await app_club.page(ann, table), await app_club.page(bob, table)
    await first.move("play T")
    await first.ask(type="say", table=table, text="<b>ha & ha")
    await second.look()
    await second.press("👏")
    assert [step["text"] for step in second.steps[-2:]] == ["💬 Ann: <b>ha & ha", "💬 Bob: 👏"]
    assert not second.table["reactions"]


async def test_a_clock_starts_only_when_the_turn_is_on_the_screen(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "4h Kd", "5c 9d", pile="3c")
    first, second = await app_club.page(ann, table), await app_club.page(bob, table)
    await second.look(visible=True, token="")
    await first.move("play 4")
    await second.look(token="")
    assert (await app_club.table(table)).seats[1].wait.started is None
    await second.look()
    assert (await app_club.table(table)).seats[1].wait.started == app_club.now


@pytest.mark.parametrize("how", ["locked", "closed", "silent"])
async def test_the_chat_is_quiet_until_its_player_looks_away(app_club, how):
    _group, (ann, bob), table = await app_club.game(2)
    await app_club.rig(table, [ann, bob], "4h Kd", "5c 9d", pile="3c")
    page, before = await app_club.page(bob, table), set(bob.chat.messages)
    await page.look(visible=True)
    await app_club.move(ann, table, "play 4")
    assert set(bob.chat.messages) == before

    if how == "locked":
        await page.look(visible=False)
    elif how == "closed":
        await page.close()
    await app_club.wait(3 * MINUTE if how == "silent" else 5)
    assert not (await app_club.prompt(bob, table)).silent


async def test_no_byte_depends_on_the_unseen_cards_or_on_the_swaps_of_others():
    async def received(redeal):
        async with open_app_club() as club:
            group, (ann, bob), table = await club.game(2, "live")
            (cleo,) = await club.people(["Cleo"])
            cleo.join(group)

            def deal(work):
                dealt, unseen = work.table(table), parse_cards("6c 6d As 8c 7d 5s 2d 9d Tc Js 2h")
                unseen = unseen[::-1] if redeal else unseen
                mine = Seat(parse_cards("4h 4s Kd"), parse_cards("Ah Ac Ad"), unseen[:3])
                theirs = Seat(in_order(parse_cards("Qc") + unseen[3:5]), parse_cards("Kh Ks Kc"), unseen[5:8])
                seats = (theirs, mine) if dealt.seat_of(ann.id) else (mine, theirs)
                stock = parse_cards("Jc") + unseen[8:]
                dealt.start = dealt.position = dealt.game._replace(seats=seats, stock=stock)

            await club.worker.service.run(deal)
            mine, watcher, theirs = [await club.page(person, table, told=0) for person in (ann, cleo, bob)]
            there_and_back = ["swap Qc Kh", "swap Kh Qc"] * redeal
            for page, move in [
                *((theirs, move) for move in there_and_back),
                *((mine, "ready"), (theirs, "ready"), (mine, "play 4"), (theirs, "play Q")),
            ]:
                assert not await page.move(move)
                for other in (mine, watcher) if move not in there_and_back else ():
                    await other.look()
            await mine.press("Cards seen")
            return mine.raw, watcher.raw

    assert await received(redeal=False) == await received(redeal=True)


async def test_a_forced_move_looks_like_any_other_to_the_rest():
    async def received(asking):
        async with open_app_club() as club:
            _group, (ann, bob), table = await club.game(2)
            await club.set_profile(bob, asking=asking)
            await club.rig(table, [ann, bob], "Kd 4h 5h", "5c 9d")
            first, second = await club.page(ann, table), await club.page(bob, table)
            await first.move("play K")
            if asking == "ask":
                await second.move("pickup")
            await club.wait(20 * MINUTE)
            await first.look()
            return first.steps

    forced = await received("forced")
    assert forced == await received("ask")
    assert forced[-1]["text"] == "Bob picked up 1 card"


async def test_my_games_lead_with_those_that_wait_and_offer_the_zone(app_club):
    group, (ann, bob), first = await app_club.game(2)
    second = await app_club.deal(await app_club.group([ann, bob], "Cousins"), [ann, bob])
    await app_club.move(ann, first, "ready")
    page = await app_club.page(ann, zone="Europe/Athens")
    assert [(row["title"], row["waits"]) for row in page.rows("open")[:2]] == [
        ("Cousins", True),
        (group.title, False),
    ]

    await page.press("14:00", page.last("games"))
    assert (
        await app_club.worker.service.read(lambda work: work.player(ann.id).profile.zone) == "Europe/Athens"
    )
    await page.ask(type="open", table=first)
    assert (await page.press("Next game"))["id"] == second


async def test_a_rematch_opens_its_table(app_club):
    _group, (ann, bob), table = await app_club.game(2, "live")
    await app_club.rig(table, [ann, bob], "Kd", "5c 9d")
    pages = [await app_club.page(person, table) for person in (ann, bob)]
    await pages[0].move("play K")
    for page in pages:
        await page.look()
        await page.send(**page.button("Rematch"))
        while (await page.until("table"))["id"] == table:
            pass
    await pages[0].look()
    assert pages[0].table["id"] == pages[1].table["id"] != table
    assert pages[0].steps[-1]["events"][0]["name"] == "deal"


async def test_a_result_that_the_page_has_shown_comes_to_the_chat_at_once_and_silently(app_club):
    _group, (ann, bob), table = await app_club.game(2)
    await app_club.rig(table, [ann, bob], "Kd", "5c 9d")
    page = await app_club.page(bob, table)
    await page.look(visible=True)
    await app_club.move(ann, table, "play K")
    await page.look()
    await app_club.settle()
    assert bob.chat.find("Ann wins").silent
