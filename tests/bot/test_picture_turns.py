from tests.bot.test_calm_chats import of_the_game, rigged
from tgbot.wording.text import length

OFFER = "Show my turns as pictures"


async def test_pictures_are_offered_on_one_receipt_and_then_the_prompt_is_one(club):
    _, (ann, bob), table_id = await rigged(club)
    offered = []
    for rank in "4568":
        await club.move(ann, table_id, f"play {rank}")
        offered.append(bool(ann.chat.find(button=OFFER)))
        await club.move(bob, table_id, f"play {rank}")
    assert offered == [False, True, False, False]
    as_text = (await club.prompt(ann, table_id)).buttons

    await club.press(ann, "⋯")
    await club.press(ann, OFFER)

    (prompt,) = of_the_game(ann)
    assert prompt.photo.startswith(b"\x89PNG")
    assert prompt.buttons == as_text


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

    prompt = await club.prompt(people[0], table_id)
    assert prompt.photo
    assert "[A] 李明" in prompt.text
    assert length(prompt.text) <= 1024
