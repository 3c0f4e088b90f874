import pytest
from msgspec.structs import replace

from core.cards import JOKER_CARD, pack, write_cards
from core.computer.lowest import next_swap
from core.presets import PRESETS
from core.view import view
from tests.club import HOUR, table_of
from tgbot.sandbox.tapper import move_buttons, move_of


def labels(message):
    return [[button.text for button in row] for row in message.buttons]


async def test_the_prompt_makes_sense_to_someone_who_last_looked_a_day_ago(club):
    _, (ann, bob, cleo), table_id = await club.game(3, zone="Europe/Athens")
    seats = "6h 4d 4c Th / Ac Kh 9h / 2h 2d 2s", "9s 9d 5c / Ks Ad / 3h", "7h 8h / Qh / 3d"
    await club.rig(table_id, [ann, bob, cleo], *seats)

    for person, move in [(ann, "play 6"), (bob, "play 99"), (cleo, "play 7")]:
        await club.move(person, table_id, move)

    prompt = ann.chat.messages[-1]
    assert prompt.text == (
        "Your turn in Friday Club: play 7 or lower, or 10\n\n"
        "Bob played 9♦ 9♠\nCleo played 7♥\n\n"
        "Pile 7♥ (4 cards) · Stock 0\nBob  ✋1  K♠ A♦  🟦  ← next\nCleo  ✋1  Q♥  🟦\n\n"
        "Your hand: 4♦ 4♣ 10♥\nFace up: 9♥ K♥ A♣\nFace down: 🟦🟦🟦\n\n"
        "⏱ Until 20:00"
    )
    assert labels(prompt) == [["4", "4 4", "10 🔥"], ["Table", "⋯"]]
    assert not prompt.silent


async def test_an_answered_prompt_says_that_it_is_not_my_turn(club):
    _, (ann, bob), table_id = await club.game(2, zone="Europe/Athens")
    await club.rig(table_id, [ann, bob], "4h 9h Kh", "5c 6c", stock="As")
    prompt = await club.prompt(ann, table_id)

    await club.move(ann, table_id, "play 4")

    assert (
        prompt.text == "Friday Club: not your turn\nYou played 4♥\nThe turn went to Bob at 14:00.\n\n"
        "Your hand: 9♥ K♥ A♠"
    )
    assert labels(prompt) == [["⏩ Play for me"], ["⋯"]]


async def test_after_a_burn_the_same_message_asks_again(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "6h 6s Jc", "5c", pile="4c 6d 6c")
    prompt = await club.prompt(ann, table_id)

    await club.tap(ann, prompt, "6 6 🔥")

    assert prompt is ann.chat.messages[-1]
    assert labels(prompt)[0] == ["J"]
    assert group.find("🔥 Ann played 6♥ 6♠: four of a kind burns 5 cards")


async def swap_first_cards(club, person):
    """Returns the card that goes face up, and the one that comes down."""
    message = person.chat.find(button="Change")
    await club.tap(person, message, "Change")
    await club.tap(person, message, message.buttons[0][0])
    swap = message.buttons[0][-1]
    await club.tap(person, message, swap)
    return swap.text.split(" ⇄ ")


async def test_the_best_cards_come_face_up_and_can_be_changed_and_put_back(club):
    _, (ann, bob), table_id = await club.game(2)
    prompt = await club.prompt(ann, table_id)
    dealt = prompt.text
    assert labels(prompt) == [["Ready", "Change"], ["⋯"]]
    start = (await club.table(table_id)).start
    assert not any(next_swap(view(start, seat)) for seat in (0, 1))

    given, taken = await swap_first_cards(club, ann)

    hand, face_up = (line for line in prompt.text.splitlines() if line.startswith(("Your hand", "Face up")))
    assert taken in hand
    assert given in face_up
    assert sum(map(len, prompt.buttons)) <= 5
    assert not (await club.press(bob, "Ready")).text
    await club.tap(ann, prompt, "Best cards up")
    assert prompt.text.splitlines()[-4:] == dealt.splitlines()[-4:]
    assert labels(prompt) == [["Ready", "Change"], ["⋯"]]


@pytest.mark.parametrize("held", [40, 150])
async def test_a_huge_hand_fits_a_phone(club, held):
    group, (ann, bob), table_id = await club.game(2)
    cards = pack(1 if held == 40 else 3, True).replace(bytes([JOKER_CARD]), b"")[:held]
    await club.rig(table_id, [ann, bob], write_cards(cards), "X")

    prompt = await club.prompt(ann, table_id)
    peek = await club.press(ann, "My hand", group)

    assert all(len(row) <= 4 and all(len(b.text) <= 8 for b in row) for row in prompt.buttons[:-1])
    assert len(move_buttons(prompt)) == (40 if held == 40 else 65)
    assert peek.alert
    assert peek.text.startswith("Your hand: 2")


@pytest.mark.parametrize(
    ("rules", "seat", "buttons", "told"),
    [
        ("sevens", "4h", ["Pick up 1 card"], "Ann picked up 1 card"),
        ("fives", "4h", ["🎲 Draw from the stock"], "🎲 Ann drew 8♠ and picked up 2 cards"),
        ("sevens", "//4h 5h", ["🙈 Flip 1", "🙈 Flip 2"], "🙈 Ann flipped 4♥ and picked up 2 cards"),
        ("classic", "/4h 6h", ["Pick up + 4", "Pick up + 6"], "Ann picked up 2 cards, with the face-up 4♥"),
    ],
)
async def test_every_kind_of_move_has_its_button(club, rules, seat, buttons, told):
    group, people, table_id = await club.game(2, rules)
    await club.rig(table_id, people, seat, "9c 9d", pile="Kc", stock="8s")
    prompt = await club.prompt(people[0], table_id)

    assert [button.text for button in move_buttons(prompt)] == buttons
    await club.tap(people[0], prompt, buttons[0])
    assert group.find(told)


async def test_stacking_has_its_button_and_keeps_the_turn(club):
    people = await club.people(2, asking="ask")
    group = await club.group(people)
    table_id = table_of(await club.lobby(group, people))

    def allow_stacking(work):
        table = work.table(table_id)
        table.terms = replace(table.terms, rules=PRESETS["fives"].with_option("stacking", True))

    await club.worker.service.run(allow_stacking)
    await club.press(people[0], "Deal", group)
    await club.rig(table_id, people, "Kh 4c / Ks", "9c")

    await club.press(people[0], "Stack K")

    assert group.find("Ann stacked K♥ face up")
    assert [move_of(button) for button in move_buttons(await club.prompt(people[0], table_id))] == ["play 4"]


async def test_stale_repeated_foreign_and_forged_taps_change_nothing(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h 4d 9h", "5c 6c 7c")
    prompt = await club.prompt(ann, table_id)
    play = prompt.button("4").data
    stem = play.removesuffix("play 4")
    bobs = bob.chat.bot_messages[-1]

    async def refused(person, message, data):
        before = await club.table(table_id)
        answer = await club.tap_data(person, message, data)
        assert await club.table(table_id) == before
        return answer.text

    assert "passed" in await refused(bob, bobs, play)
    assert "no longer works" in await refused(ann, group.bot_messages[-1], play)
    for move in ["play A", "play 444", "pickup", "resign", "ready", "flip 0"]:
        assert await refused(ann, prompt, stem + move) == "That move is not possible now."
    assert await refused(ann, prompt, stem + "swap 4h 9h")
    for junk in [
        "",
        "m",
        "m:::",
        stem,
        stem + "play ²",
        "s:hour:99",
        "s:zoned:../x",
        "e:1:2:3",
        "p:x:y:Z",
        "🃏",
    ]:
        assert await refused(ann, prompt, junk)
    await club.tap_data(ann, prompt, play)
    assert "passed" in await refused(ann, prompt, play)


async def test_hand_brings_back_a_deleted_prompt(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h 9h", "5c")
    (await club.prompt(ann, table_id)).delete()

    (again,) = await club.say(ann, "/hand")

    assert labels(again)[0] == ["4", "9"]


async def test_the_table_is_a_picture_with_complete_text_and_my_hand_only_in_private(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h 9h / Qs", "5c / Jd / 2c", pile="8c 3d")

    (public,) = await club.say(ann, "/table", group)
    private, _prompt = await club.say(ann, "/table")

    assert public.text == (
        "Friday Club\nPile 3♦ over 8♣ (2 cards) · Stock 0\nTo play: 8 or higher, or 2, 3, 7\n\n"
        "Ann  ✋2  Q♠  ← to play\nBob  ✋1  J♦  🟦"
    )
    assert "Your hand: 4♥ 9♥" in private.text
    assert public.photo != private.photo
    assert "Nothing has changed" in (await club.press(bob, "Table", group)).text


async def test_my_hand_pops_up_for_its_owner_alone(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h 9h", "5c")
    onlooker = club.telegram.person("Zed")

    assert (await club.press(bob, "My hand", group)).text == "Your hand: 5♣"
    assert (await club.press(onlooker, "My hand", group)).text == "You are not playing at this table."


async def test_leaving_a_game_asks_first(club):
    group, (ann, bob, cleo), table_id = await club.game(3)
    await club.rig(table_id, [ann, bob, cleo], "4h 9h", "5c 6c", "8c 9c")

    (question,) = await club.say(ann, "/leave", group)
    assert "someone else" in (await club.tap(bob, question, "Leave")).text
    await club.tap(ann, question, "Stay")
    assert await club.prompt(ann, table_id)

    for label in ("⋯", "Leave…", "Leave"):
        await club.press(ann, label)
    assert group.find("🚪 Ann left the game")
    assert await club.prompt(bob, table_id)
    assert await club.lobby(group, [ann])


async def test_cancelling_is_for_the_host_or_an_admin_and_is_confirmed(club):
    admin, host, guest = people = await club.people(3)
    group = await club.group(people)
    table_id = await club.deal(group, [host, guest])
    prompt = await club.prompt(guest, table_id)

    (refusal,) = await club.say(guest, "/cancel", group)
    (question,) = await club.say(host, "/cancel", group)
    assert "Only the host" in refusal.text
    assert "Only the host" in (await club.tap(guest, question, "Cancel the game")).text
    await club.tap(admin, question, "Cancel the game")

    assert guest.chat.find("Ann cancelled the game.")
    assert prompt.deleted_at
    ready = prompt.history[0].buttons
    data = next(button.data for row in ready for button in row if button.text == "Ready")
    assert (await club.tap_data(guest, guest.chat.messages[-1], data)).text == "That game is over."


async def test_the_log_grows_by_edits_until_it_is_long_or_old(club):
    group, people, table_id = await club.game(3, "fives none")
    await club.play(table_id, people, moves=30)

    logs = group.bot_messages[2:]
    assert [20 <= len(log.text.split("\n\n")[0].splitlines()) <= 24 for log in logs] == [True, False]

    await club.wait(3 * HOUR)
    await club.play(table_id, people, moves=1)
    assert len(group.bot_messages[2:]) == 3


async def test_games_lists_those_waiting_for_me_first_each_one_tap_from_its_prompt(club):
    ann, bob = people = await club.people(2, asking="ask")
    for title, order in (("Work", [bob, ann]), ("Home", [ann, bob])):
        table_id = await club.deal(await club.group(people, title), people)
        await club.rig(table_id, order, "4h 9h", "Ks")

    (games,) = await club.say(ann, "/games")
    assert labels(games) == [["👉 Home"], ["Work"]]
    await club.tap(ann, games, "Home")
    assert ann.chat.messages[-1] is await club.prompt(ann, table_id)


async def test_in_a_live_game_each_private_message_follows_the_table(club):
    _, (ann, bob, cleo), table_id = await club.game(3, "60s")
    await club.rig(table_id, [ann, bob, cleo], "4h 9h", "5c 6c", "8c 9c")
    await club.move(ann, table_id, "play 4")
    receipt = ann.chat.messages[-1]

    await club.move(bob, table_id, "play 5")

    assert "You played 4♥\nBob played 5♣" in receipt.text
    assert "Cleo  ✋2  ← to play" in receipt.text


async def test_ready_counts_even_if_the_last_swap_had_not_been_shown_yet(club):
    _, (ann, _bob), table_id = await club.game(2)
    prompt = await club.prompt(ann, table_id)
    await club.tap(ann, prompt, prompt.buttons[0][0])

    await club.tap(ann, prompt, "Ready", version=0)

    assert "You are ready" in prompt.text
