import pytest

from tests.club import HOUR
from tgbot.chat.delivery.menus import set_default_menus
from tgbot.timezones.zones import likely_zone


async def test_the_zone_is_guessed_once_from_the_table_and_a_yes_takes_the_question_away(club):
    people = [*await club.people(1, zone="Europe/Athens"), *await club.people(["Bob"])]
    bob = people[1]
    table_id = await club.deal(await club.group(people), people)
    await club.lobby(await club.group(people, "Other"), people)
    (question,) = [message for message in bob.chat.bot_messages if "Is it 14:00 for you?" in message.text]
    labels = [button.text for row in question.buttons for button in row]
    assert labels == ["Yes", "No"]
    assert len(question.text.split() + labels) <= 12
    assert await zone_of(club, bob) is None

    answer = await club.tap(bob, question, "Yes")

    assert answer.text == "🌙 Quiet hours: 23:00 to 08:00 (Athens)"
    assert question not in bob.chat.messages
    assert not (await club.prompt(bob, table_id)).find_button("Set my time zone")


@pytest.mark.parametrize(
    ("language", "friends", "guess"),
    [
        ("en", [], "Europe/London"),
        ("pt-br", [("en", "Asia/Tokyo")], "America/Sao_Paulo"),
        ("es", [("en", "Asia/Tokyo"), ("es-419", "America/Lima")], "America/Lima"),
        ("en", [("el", "Asia/Tokyo"), ("de", "Europe/Rome"), ("el", "Europe/Rome")], "Europe/Rome"),
    ],
)
def test_the_guess_follows_friends_who_share_a_language_and_then_the_language(language, friends, guess):
    assert likely_zone(language, friends) == guess


async def test_a_guess_that_is_read_late_names_no_time_and_a_no_leads_to_the_hours(club):
    (ann,) = await club.people(1)
    (question,) = await club.say(ann, "/timezone")
    await club.wait(HOUR)
    assert question.text.startswith("Is your time zone London?")

    for label in ("No", "15", "Athens 15:00"):
        await club.tap(ann, question, label)

    assert await zone_of(club, ann) == "Europe/Athens"
    assert question not in ann.chat.messages


async def test_a_typed_answer_takes_the_grid_away_and_no_is_not_norway(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/timezone")

    (grid,) = await club.say(ann, "no")
    assert grid.find_button("23")
    await club.say(ann, "Oslo")

    assert not any(
        message.find_button("23") or message.find_button("Yes") for message in ann.chat.bot_messages
    )


async def test_a_chat_has_one_copy_of_the_settings_and_it_stays_true(club):
    (ann,) = await club.people(1, zone="Europe/Athens")
    (first,) = await club.say(ann, "/settings")
    (second,) = await club.say(ann, "/settings")

    await club.set_profile(ann, zone="Asia/Tokyo", keeps_plan=True)

    assert first not in ann.chat.messages
    assert second.text.splitlines()[1:] == [
        "🌙 Quiet hours: 23:00 to 08:00 (Tokyo)",
        "⏩ Play for me: My plan",
    ]
    assert sum(map(len, second.buttons)) <= 6
    await club.tap_data(ann, second, "forget")
    assert not await club.redis.keys(f"*{ann.id}*panel*")


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        ("s:main:asking=routine", "Play for me: Routine moves"),
        ("s:asking:snap=off", "complete four of a kind"),
        ("s:zone:", "What time is it"),
        ("s:until:22", "Quiet from 22:00"),
        ("s:away:away=86400-wait", "Away until Tue 12 Jan 14:00"),
        ("away:1799900000:play", "The stand-in plays"),
    ],
)
async def test_a_released_button_works_on_the_message_that_it_is_under(club, data, shown):
    (ann,) = await club.people(1, zone="Europe/Athens")
    old = ann.chat.bot_messages[0]

    await club.tap_data(ann, old, data)

    assert shown in old.text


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

    assert await zone_of(club, ann) == "Asia/Kolkata"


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

    steps = "Quiet hours|Other|01|10:00|Quiet hours|Time zone|21|Tokyo|Play for me|Snaps|My plan"
    for label in (*steps.split("|"), "at once", "Settings", "Picture"):
        await club.tap(ann, settings, label)

    assert "Quiet hours: 01:00 to 10:00 (Tokyo)" in settings.text
    assert "Play for me: My plan" in settings.text
    profile = (await stored(club, ann)).profile
    assert (profile.pictures, profile.keeps_plan, profile.plans_at_once, profile.auto_snap) == (
        True,
        True,
        True,
        False,
    )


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
    await club.press(bob, "English")
    await club.press(bob, "Ελληνικά")

    assert "Your hand" in prompt.text
    assert "My cards" in str(club.telegram.profile.menu(eleni, eleni.chat))
    assert group.find("Τα φύλλα μοιράστηκαν")
    assert "τραπέζι" in str(club.telegram.profile.menu(bob, group))


async def test_a_number_typed_in_mid_game_is_not_taken_for_the_time(club):
    _, (ann, _bob), table_id = await club.game(2)
    await club.move(ann, table_id, "ready")

    await club.say(ann, "10")

    assert ann.chat.find("Is it 12:00 for you?")
    assert not ann.chat.find("keeps your time")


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


async def test_a_tap_before_the_message_is_noted_as_posted_keeps_that_message(club, monkeypatch):
    (ann,) = await club.people(1)
    run, tapped = club.worker.service.run, []

    async def tap_first(*arguments, **named):
        if not tapped and (settings := ann.chat.find(button="Play for me")):
            tapped.append(ann.tap(settings, "Play for me"))
            await club.handle_updates()
        return await run(*arguments, **named)

    monkeypatch.setattr(club.worker.service, "run", tap_first)
    (message,) = await club.say(ann, "/settings")

    assert tapped
    assert len(message.history) == 2
    assert [each for each in ann.chat.all_messages if each.deleted] == []
