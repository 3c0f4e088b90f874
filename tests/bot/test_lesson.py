from tests.bot.league.games import forget, traces_of
from tests.club import button_for, open_club, table_of
from tgbot.chat.screens.lesson import step_screen
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.lesson import STEPS
from tgbot.wording.table_text import fits_a_caption

TAPS = ["8", "2", "3", "10", "4 4", "Pick up 3 cards", "4 4", "Q", "7", "A ×3", "🙈 Flip your last card"]


async def skip_to_the_end(club, person):
    lesson = next(message for message in reversed(person.chat.messages) if button_for(message, "lesson"))
    await club.tap_data(person, lesson, f"lesson:{len(STEPS) - 1}:flip 0")
    return lesson


async def test_the_lesson_is_one_picture_that_teaches_each_thing_and_leads_on_to_practice(club):
    (ann,) = await club.people(1)
    (lesson,) = await club.say(ann, "/learn")
    texts, pictures = [], set()

    for label in TAPS:
        texts.append(lesson.text)
        pictures.add(lesson.photo)
        assert not (await club.tap(ann, lesson, label)).text

    for word in (
        "resets",
        "invisible",
        "burns",
        "7 or lower",
        "pick up",
        "four of a kind",
        "face-up",
        "flip",
    ):
        assert word in " ".join(texts)
    assert len(" ".join(texts).split()) <= 340  # two minutes' reading
    assert len(pictures - {None}) == len(TAPS)
    assert ann.chat.messages[-1] is lesson and "you win" in lesson.text
    await club.tap(ann, lesson, "Practise")
    assert ann.chat.find(button="Ready")


def test_every_step_fits_under_its_picture_in_every_language():
    for code in LANGUAGES:
        assert all(fits_a_caption(step_screen(language(code), step).text) for step in range(len(STEPS)))


async def test_another_card_is_answered_with_why_and_changes_nothing(club):
    (ann,) = await club.people(1)
    (lesson,) = await club.say(ann, "/learn")
    before = lesson.text

    assert "The pile takes 6 or higher" in (await club.tap(ann, lesson, "4 4")).text
    assert (await club.tap_data(ann, lesson, "lesson:4:play Q")).text.endswith("this time try 4 4.")
    for data in ("lesson:0:play A", "lesson:-1:flip 0", "lesson:11:flip 0"):
        assert "no longer works" in (await club.tap_data(ann, lesson, data)).text
    assert lesson.text == before


async def test_a_double_tap_a_restart_and_an_old_message_all_lead_on(club):
    (ann,) = await club.people(1)
    (first,) = await club.say(ann, "/learn")
    eight = first.button("8").data
    for _ in range(2):
        await club.tap_data(ann, first, eight)
    await club.restart()
    await club.tap(ann, first, "2")
    assert ann.chat.messages[-1] is first and "invisible" in first.text

    await club.say(ann, "/learn")
    await club.tap_data(ann, first, eight)

    (only,) = (message for message in ann.chat.messages if button_for(message, "lesson"))
    assert only is ann.chat.messages[-1] and "resets" in only.text


async def test_it_leads_back_to_a_lobby_and_the_same_button_to_its_game(club):
    ann, bob = await club.people(2)
    group = await club.group([ann, bob])
    lobby = await club.lobby(group, [ann, bob], "fives")
    await club.say(bob, "/learn")
    end = await skip_to_the_end(club, bob)
    assert "Your table plays Fives" in end.text and "5 go lower" in end.text

    await club.tap(bob, end, "Back to my table")
    assert button_for(bob.chat.messages[-1], "leave")
    table_id = table_of(lobby)
    await club.tap(ann, lobby, button_for(lobby, "deal"))
    await club.say(bob, "/help")
    await club.tap(bob, end, "Back to my table")

    assert bob.chat.messages[-1] is await club.prompt(bob, table_id)


async def test_a_stranger_comes_from_a_groups_lobby_and_is_sent_back_to_it(club):
    (ann,) = await club.people(1)
    zed = club.telegram.person("Zedekiah")
    group = await club.group([ann, zed])
    lobby = await club.lobby(group, [ann])

    link = (await club.tap_data(zed, lobby, "learn")).url
    await club.say(zed, f"/start {link.partition('start=')[2]}")

    assert "join the game in Friday Club" in (await skip_to_the_end(club, zed)).text
    await forget(club, zed)
    assert await traces_of(club, zed) == []


async def test_it_goes_on_in_words_when_pictures_are_refused():
    async with open_club(faultless=False) as club:
        (ann,) = await club.people(1)
        with club.telegram.faults.add(400, "sendPhoto", "editMessageMedia"):
            await club.say(ann, "/learn")
            await club.press(ann, "8")

        assert "Your hand: 2♠ 4♥ 4♦" in ann.chat.messages[-1].text
