from core.presets import PRESETS
from tests.bot.league.games import forget, friends, traces_of, win
from tests.club import MINUTE, button_for, open_club, table_of
from tgbot.model.rule_sets import RuleBook, RuleSet


async def is_stored(club, person):
    return await club.worker.service.read(lambda work: work.player(person.id)) is not None


def old_buttons(chat):
    return [(message, button) for message in chat.bot_messages for row in message.buttons for button in row]


async def test_no_old_button_stores_a_forgotten_person_again(club):
    group, (ann, _bob, _cleo), _ = await club.game(3)
    for command in ("/settings", "/away 3d", "/timezone IST", "/forget"):
        await club.say(ann, command)
    await forget(club, ann)
    seen = len(ann.chat.messages)

    in_private = [(message, button) for message, button in old_buttons(ann.chat) if button.data]
    answers = {(await club.tap(ann, *each)).text for each in in_private}
    for label in ("My hand", "Table"):
        await club.press(ann, label, group)

    assert answers == {"I have no profile of you. Send /start if you want to play."}
    assert len(ann.chat.messages) == seen
    assert not await is_stored(club, ann)


async def test_asking_what_is_stored_stores_nobody(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])
    await forget(club, ann)

    await club.say(ann, "/privacy")
    await club.say(ann, "/help", group)
    (reply,) = await club.say(ann, "/forget")

    assert "no profile of you" in reply.text
    assert not await is_stored(club, ann)


async def test_a_forgotten_person_can_choose_to_play_again(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    await forget(club, bob)

    await club.lobby(group, people)
    assert await is_stored(club, bob)

    await forget(club, ann)
    await club.say(ann, "/start")
    assert await is_stored(club, ann)


async def test_keeping_my_data_deletes_nothing(club):
    (ann,) = await club.people(1)
    (question,) = await club.say(ann, "/forget")

    await club.tap(ann, question, "Keep it all")

    assert not question.buttons
    assert await is_stored(club, ann)


async def test_nothing_in_the_store_names_a_forgotten_person(club):
    zelda, bob, _cleo = people = await club.people(["Zelda", "Bob", "Cleo"], asking="ask", zone="Asia/Tokyo")
    group = await club.group([bob, zelda, people[2]])
    finished = await club.deal(group, people[:2])
    await club.rig(finished, people[:2], "4h", "5c 6c")
    await club.move(zelda, finished, "play 4")
    await club.deal(group, people)
    (question,) = await club.say(zelda, "/cancel", group)
    await club.tap(zelda, question, button_for(question, "cancel"))
    await club.deal(group, people)
    await club.lobby(await club.group(people, "Other"), people)
    await club.say(zelda, "/solo")
    assert await traces_of(club, zelda)

    await forget(club, zelda)
    await club.wait(5 * 60)

    assert await traces_of(club, zelda) == []


async def test_the_name_of_their_own_rule_set_goes_from_the_games_that_others_played_with_it(club):
    zelda, bob = await club.people(["Zelda", "Bob"], asking="ask")
    book = RuleBook(zelda.id, [RuleSet("mine", "Zelda rules", PRESETS["pub"])])
    await club.worker.service.run(lambda work: work.add(book))
    lobby, *_ = await club.say(zelda, "/new")
    table_id = table_of(lobby)
    bob.open_link(next(link for link in lobby.links if "?start=" in link))
    await club.settle()
    await club.tap(zelda, zelda.chat.find(button="Deal"), "Deal")
    await win(club, table_id, [zelda, bob], "5h")
    await club.tap_data(bob, bob.chat.bot_messages[-1], f"recap:{table_id}")
    assert "Zelda rules" in bob.chat.bot_messages[-1].text

    await forget(club, zelda)

    assert await traces_of(club, zelda) == []


async def test_a_request_to_press_start_is_forgotten_though_the_group_was_upgraded():
    async with open_club(faultless=False) as club:
        group, (ann,) = await friends(club, 1, kind="group")
        zelda = club.telegram.person("Zelda")
        zelda.join(group)
        await club.lobby(group, [ann])
        await club.say(zelda, "/join", group)
        await club.wait(MINUTE)
        assert await club.redis.keys("*:start:*")
        group.migrate()
        await club.settle()

        await forget(club, zelda)

        assert await traces_of(club, zelda) == []
