from tests.bot.test_calm_chats import of_the_game, rigged
from tests.club import HOUR, NAMES
from tgbot.actions.play import ending
from tgbot.sandbox.tapper import move_buttons
from tgbot.wording.text import length


async def test_a_picture_names_the_cards_and_text_is_under_the_menu(club):
    _, (ann, _bob), _ = await rigged(club, pictures=True)
    (picture,) = of_the_game(ann)
    assert picture.photo.startswith(b"\x89PNG")
    assert "Your hand: 4♥ 4♦ 5♥" in picture.text
    moves = move_buttons(picture)

    await club.press(ann, "⋯")
    await club.press(ann, "Turns as text")

    (text,) = of_the_game(ann)
    assert not text.photo
    assert move_buttons(text) == moves


async def test_the_picture_while_i_wait_has_nothing_that_others_can_change(club):
    _, (ann, bob, _cleo), table_id = await rigged(club, seats=("4h 6h", "5s 8s", "9s Js"), pictures=True)
    await club.move(ann, table_id, "play 4")
    (waiting,) = of_the_game(ann)
    before = waiting.photo

    await club.move(bob, table_id, "play 5")
    await club.say(ann, "/hand")

    assert of_the_game(ann)[-1] is not waiting
    assert of_the_game(ann)[-1].photo == before


async def test_at_night_a_picture_stays_whatever_it_has_to_say(club):
    names = [f"{name} {'Wolfeschlegel' * 3}" for name in NAMES[:8]]
    people = await club.people([name[::-1] for name in names], asking="ask", pictures=True, zone="UTC")
    table_id = await club.deal(await club.group(people), people)
    hand = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "hdsc" * 3)
    await club.rig(table_id, people, "4h 5h", hand, *["9s Js"] * 6)
    await club.wait(HOUR)
    await club.set_profile(people[1], zone="Pacific/Auckland")
    message = people[1].chat.bot_messages[-1]

    await club.move(people[0], table_id, "play 4")
    assert await club.prompt(people[1], table_id) is message
    await club.worker.service.run(lambda work: ending.close(work, work.table(table_id), "abandoned"))
    await club.settle()
    assert people[1].chat.bot_messages[-1] is message
    assert "The table was closed" in message.text


async def test_a_picture_rings_is_redrawn_as_the_receipt_and_gives_way_to_the_result(club):
    _, (ann, bob), table_id = await rigged(club, seats=("4h 6h", "5s 8s"), pictures=True)
    await club.move(ann, table_id, "play 4")
    (prompt,) = of_the_game(bob)
    asked = prompt.photo
    assert not prompt.silent
    assert "Ann played 4♥" in prompt.text

    await club.move(bob, table_id, "play 5")
    assert of_the_game(bob) == [prompt]
    assert prompt.photo != asked

    await club.move(ann, table_id, "play 6")
    for person in (ann, bob):
        (result,) = of_the_game(person)
        assert result.find_button("Rematch")
        assert not result.photo


async def test_a_picture_that_telegram_refuses_comes_as_text(troubled_club):
    club = troubled_club
    _, (ann, bob), table_id = await rigged(club, pictures=True)
    club.telegram.faults.add(400, "sendPhoto", "editMessageMedia")

    await club.move(ann, table_id, "play 4")

    (prompt,), (receipt,) = of_the_game(bob), of_the_game(ann)
    assert "Your hand: 4♠" in prompt.text
    assert not prompt.silent
    assert "You played 4♥" in receipt.text


async def test_a_picture_that_cannot_be_drawn_comes_as_text(troubled_club, monkeypatch):
    def fail(*_):
        raise OSError("no font")

    monkeypatch.setattr("tgbot.chat.screens.pictures.table.draw_table", fail)
    _, (ann, _bob), table_id = await rigged(troubled_club, pictures=True)

    assert "Your hand: 4♥" in (await troubled_club.prompt(ann, table_id)).text


async def test_a_caption_explains_the_mark_of_a_name_that_cannot_be_drawn(club, monkeypatch):
    monkeypatch.setattr("tgbot.chat.screens.pictures.fonts.host_fonts", lambda: ())
    people = await club.people(["Ann", "李明"], pictures=True)

    table_id = await club.deal(await club.group(people), people)

    await club.rig(table_id, people, "4h 5h", "6c 8c")

    prompt = await club.prompt(people[0], table_id)
    assert prompt.photo
    assert "[A] 李明" in prompt.text
    assert length(prompt.text) <= 1024
