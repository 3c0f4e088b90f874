import pytest

from tests.club import HOUR
from tgbot.chat.delivery.menus import set_default_menus


async def test_the_zone_is_asked_once_at_the_first_join_and_takes_two_taps(club):
    ann, _bob = people = await club.people(2)
    table_id = await club.deal(await club.group(people), people)
    await club.lobby(await club.group(people, "Other"), people)
    (question,) = [message for message in ann.chat.bot_messages if "What time is it" in message.text]
    prompt = await club.prompt(ann, table_id)
    assert prompt.find_button("Set my time zone")

    await club.tap(ann, question, "14")
    await club.tap(ann, question, "Athens 14:00")

    assert "Athens, where it is 14:00 now" in question.text
    assert not prompt.find_button("Set my time zone")
    assert "Until 20:00" in prompt.text


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Αθήνα", "Athens, where it is 14:00"),
        ("new york", "07:00"),
        ("5:30 pm", "UTC+5:30"),
        ("GMT-5", "daylight"),
    ],
)
async def test_timezone_answers_with_the_time_it_understood(club, typed, understood):
    (ann,) = await club.people(1)

    (reply,) = await club.say(ann, f"/timezone {typed}")

    assert understood in reply.text


async def test_an_ambiguous_zone_gets_choices(club):
    (ann,) = await club.people(1)

    (choices,) = await club.say(ann, "/timezone IST")
    await club.tap(ann, choices, "17:30")

    assert "where it is 17:30 now" in choices.text


async def test_plain_text_is_a_zone_only_straight_after_the_question(club):
    (ann,) = await club.people(1)

    (before,) = await club.say(ann, "Paris")
    await club.say(ann, "/timezone")
    (after,) = await club.say(ann, "Paris")

    assert "I work by buttons" in before.text
    assert "Paris, where it is 13:00" in after.text


async def test_settings_go_by_buttons_in_one_message(club):
    (ann,) = await club.people(1, zone="Europe/Athens")
    (settings,) = await club.say(ann, "/settings")

    for label in ("Quiet hours", "01", "10:00", "Automatic moves", "Snap for me", "Routine too", "Picture"):
        await club.tap(ann, settings, label)

    assert "Quiet hours: 01:00 to 10:00" in settings.text
    assert "Moves made for you: Routine too" in settings.text
    profile = (await stored(club, ann)).profile
    assert (profile.pictures, profile.auto_snap) == (True, False)


async def test_each_chat_has_its_own_language_and_menu(club):
    eleni = club.telegram.person("Ελένη", language_code="el")
    (bob,) = await club.people(["Bob"])
    eleni.start()
    await set_default_menus(club.worker.telegram)
    group = await club.group([bob, eleni])
    table_id = await club.deal(group, [bob, eleni])
    prompt = await club.prompt(eleni, table_id)
    assert "Στο χέρι" in prompt.text
    assert group.find("The cards are dealt")
    assert "φύλλα" in str(club.telegram.profile.menu(eleni, eleni.chat))

    (settings,) = await club.say(eleni, "/settings")
    for label in ("Γλώσσα", "English"):
        await club.tap(eleni, settings, label)
    await club.say(bob, "/settings", group)
    await club.press(bob, "Group settings", group)
    await club.press(bob, "Group settings")
    await club.press(bob, "Ελληνικά")

    assert "Your hand" in prompt.text
    assert "My cards" in str(club.telegram.profile.menu(eleni, eleni.chat))
    assert group.find("Τα φύλλα μοιράστηκαν")
    assert "τραπέζι" in str(club.telegram.profile.menu(bob, group))


async def test_a_number_typed_in_mid_game_is_not_taken_for_the_time(club):
    _, (ann, _bob), table_id = await club.game(2)
    await club.move(ann, table_id, "ready")

    (reply,) = await club.say(ann, "10")

    assert "I work by buttons" in reply.text


async def stored(club, person):
    return await club.worker.service.read(lambda work: work.player(person.id))


async def zone_of(club, person):
    return (await stored(club, person)).profile.zone


@pytest.mark.parametrize("typed", ["Σάμος", "Granada", "Tokkyo", "10:30", "15"])
async def test_a_guess_at_the_zone_is_set_only_by_a_tap(club, typed):
    (ann,) = await club.people(1)

    (question,) = await club.say(ann, f"/timezone {typed}")
    assert await zone_of(club, ann) is None

    await club.tap(ann, question, question.buttons[0][0])
    assert await zone_of(club, ann)


@pytest.mark.parametrize("delay", [0, 3 * HOUR])
async def test_the_zone_question_survives_a_tap_on_ready(club, delay):
    _, (ann, _bob), table_id = await club.game(2)
    await club.move(ann, table_id, "ready")
    await club.wait(delay)

    await club.say(ann, "Tokyo")

    assert await zone_of(club, ann) == "Asia/Tokyo"


async def test_a_zone_can_be_corrected_just_after_it_is_set_and_no_later(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/timezone Paris")

    (remark,) = await club.say(ann, "ok")
    await club.say(ann, "Chicago")
    await club.wait(HOUR)
    await club.say(ann, "Tokyo")

    assert "I work by buttons" in remark.text
    assert await zone_of(club, ann) == "America/Chicago"


@pytest.mark.parametrize("zone", [None, "Europe/Athens"])
async def test_a_bare_number_long_after_the_question_changes_nothing(club, zone):
    (ann,) = await club.people(1, zone=zone)
    await club.say(ann, "/timezone")
    await club.wait(HOUR)

    (reply,) = await club.say(ann, "10")

    assert "I work by buttons" in reply.text
    assert await zone_of(club, ann) == zone


async def test_a_city_long_after_opening_the_page_is_only_offered(club):
    (ann,) = await club.people(1, zone="Europe/Athens")
    await club.say(ann, "/timezone")
    await club.wait(HOUR)

    (reply,) = await club.say(ann, "Tokyo")

    assert reply.find_button("Tokyo 22:00")
    assert await zone_of(club, ann) == "Europe/Athens"


async def test_a_shared_location_answers_the_question_and_is_otherwise_only_offered(club):
    (ann,) = await club.people(1)

    ann.send_location(35.68, 139.69)
    await club.settle()
    assert ann.chat.find(button="Tokyo 21:00")
    assert await zone_of(club, ann) is None

    await club.say(ann, "/timezone")
    ann.send_location(41.88, -87.63)
    await club.settle()
    assert await zone_of(club, ann) == "America/Chicago"
