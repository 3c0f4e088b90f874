from msgspec import msgpack

from tests.club import button_for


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
    assert await keys_naming(club, zelda)

    await forget(club, zelda)
    await club.wait(5 * 60)

    assert await keys_naming(club, zelda) == []


async def keys_naming(club, person):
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
        stored = repr((key, await readers[await redis.type(key)](key)))
        # A chat's pacing expires within moments, but by Redis's clock and not the test's.
        if any(trace in stored for trace in traces) and not 0 < await redis.pttl(key) <= 120_000:
            found.append(key)
    return found
