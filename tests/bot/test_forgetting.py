async def is_stored(club, person):
    return await club.worker.service.read(lambda work: work.player(person.id)) is not None


async def forget(club, person):
    await club.say(person, "/forget")
    await club.press(person, "Delete my data")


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
