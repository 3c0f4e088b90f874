"""A player's message for one table: the swap, the prompt, the receipt, or the result."""

from collections.abc import Sequence

from core.cards import show_cards, show_rank
from core.events import Opened
from core.moves import Flip, Play
from tgbot.message import Button, Keyboard, Screen
from tgbot.screens import board
from tgbot.screens.cast import Cast
from tgbot.screens.language import N_, Language
from tgbot.screens.layout import bold, lines, paragraphs
from tgbot.screens.moves import plan_offer, swap_keyboard, turn_keyboard
from tgbot.screens.result import places, solo_again
from tgbot.screens.rules import specials
from tgbot.screens.story import Narrator
from tgbot.screens.times import duration, moment
from tgbot.tables.journal import Entry
from tgbot.tables.limits import TURNS_BEFORE_PLANS
from tgbot.tables.scene import Scene
from tgbot.tables.table import Call, LogTrouble

_MOST_LINES = 12
_CALLS: dict[Call, str] = {"reminder": "⏰ ", "nudge": "👋 "}
_TROUBLES: dict[LogTrouble, str] = {
    "muted": N_("⚠️ I am not allowed to write in the group. Play goes on here; an admin can unmute me."),
    "removed": N_("⚠️ I was removed from the group. Play goes on here; add me again to get the log back."),
    "topic_closed": N_("⚠️ The group's topic is closed. Play goes on here; an admin can reopen it."),
}


def private_screen(scene: Scene, entries: Sequence[Entry], cut: bool, bot: str) -> Screen:
    """`entries` is what there is to tell, and `cut` says that there was more before it."""
    cast = Cast(scene)
    narrator = Narrator(scene, bot, cast)
    told = [line for entry in entries for line in narrator.lines(entry)]
    story = lines(*(["…"] if cut or len(told) > _MOST_LINES else []), *told[-_MOST_LINES:])
    if scene.stage != "playing":
        return _ending(cast, scene, story)
    if scene.me.wait is None:
        return _receipt(cast, scene, story)
    if scene.view.phase == "swap":
        return _swap(cast, scene, story)
    is_first_turn = any(isinstance(event, Opened) for entry in entries for event in entry.events)
    since = "" if is_first_turn or not story else f"<i>{cast.language('Since your last turn')}</i>"
    return _prompt(cast, scene, lines(since, story))


def superseded_screen(scene: Scene, entries: Sequence[Entry]) -> Screen:
    """What is left of a prompt when a newer message has taken its place."""
    cast = Cast(scene)
    mine = (Narrator(scene, cast=cast).lines(e) for e in entries if e.seat == scene.view.me and not e.notice)
    answer = next((told[0] for told in mine if told), cast.language("Continued below ↓"))
    return Screen(lines(bold(cast.title), answer))


def task(_: Language, scene: Scene) -> str:
    """What the reader has to do now."""
    game = scene.view
    if game.phase == "swap":
        return _("choose your face-up cards")
    if game.opening is not None:
        return _("start with your {rank}", rank=show_rank(game.opening))
    cards = board.needed(_, game)
    if any(isinstance(move, Flip) for move in game.legal):
        return _("flip a card") if cards == _("any card") else _("flip, and hope for {cards}", cards=cards)
    if any(isinstance(move, Play) for move in game.legal):
        return _("play {cards}", cards=cards)
    return _("you need {cards}, and nothing fits", cards=cards)


def _swap(cast: Cast, scene: Scene, story: str) -> Screen:
    _, game = cast.language, scene.view
    text = paragraphs(
        _CALLS.get(scene.me.call, "")
        + bold(_("New game in {table}: {task}", table=cast.title, task=task(_, scene))),
        story,
        lines(
            _("Your hand: {cards}", cards=bold(show_cards(game.hand))),
            _("Face up: {cards}", cards=bold(show_cards(game.up))),
        ),
        lines(
            "" if scene.me.profile.turns else _("Get rid of all your cards."),
            _("Face-up cards are played near the end, so put your best there. Swap as you like, then Ready."),
        ),
        lines(specials(_, game.rules), _deadline(_, scene)),
        _warnings(_, scene),
    )
    return Screen(text, swap_keyboard(_, scene) + _tools(_, scene))


def _prompt(cast: Cast, scene: Scene, story: str) -> Screen:
    _, game = cast.language, scene.view
    text = paragraphs(
        _CALLS.get(scene.me.call, "")
        + bold(_("Your turn in {table}: {task}", table=cast.title, task=task(_, scene))),
        story,
        lines(board.pile_line(_, game), board.other_seats(cast, scene)),
        board.my_cards(_, game),
        lines(specials(_, game.rules), _deadline(_, scene)),
        _warnings(_, scene),
    )
    return Screen(text, turn_keyboard(_, scene) + _tools(_, scene))


def _deadline(_: Language, scene: Scene) -> str:
    wait = scene.me.wait
    if wait and wait.move_at:
        return _("There is nothing to choose: I will do it for you in a few minutes.")
    if scene.clock and scene.live:
        return _("⏱ {time} a turn", time=duration(_, scene.clock))
    if scene.until:
        return _("⏱ Until {time}", time=moment(_, scene.until, scene.now, scene.me.profile.zone))
    return ""


def _warnings(_: Language, scene: Scene) -> str:
    closes = scene.closes and moment(_, scene.closes, scene.now, scene.me.profile.zone)
    return lines(
        _(_TROUBLES[scene.log_trouble]) if scene.log_trouble else "",
        "" if scene.me.in_group else _("You have left the group. Play on here, or leave the game under ⋯."),
        _("⌛ This table closes on {time} unless someone plays.", time=closes) if closes else "",
    )


def _tools(_: Language, scene: Scene) -> Keyboard:
    row = [Button(_("Table"), f"table:{scene.id}"), Button(_("Rules"), f"rules:{scene.id}")]
    if scene.solo and scene.me.wait:
        row.insert(0, Button(_("💡 Hint"), f"hint:{scene.id}:{scene.me.token}"))
    lacks_zone = scene.me.profile.zone is None and not scene.solo and not scene.live
    offer = [[Button(_("🌙 Set my time zone, for quiet nights"), "go:zone")]] if lacks_zone else []
    return [[*row, Button("⋯", f"more:{scene.id}")], *offer]


def _receipt(cast: Cast, scene: Scene, story: str) -> Screen:
    _, game, me = cast.language, scene.view, scene.me
    assert game.me is not None
    if not game.seats[game.me].size:
        return Screen(
            paragraphs(
                bold(cast.title), story, "" if game.me in game.resigned else _("I will tell you how it ends.")
            )
        )
    following = (scene.live or scene.solo) and game.phase == "play"
    offer, keyboard = _next_time(_, scene, game.me)
    text = paragraphs(
        lines(bold(cast.title), story),
        lines(board.pile_line(_, game), board.other_seats(cast, scene)) if following else "",
        lines(board.my_cards(_, game), "" if following else board.waiting_line(cast, scene)),
        offer,
        _warnings(_, scene),
    )
    return Screen(text, keyboard + (_tools(_, scene)[:1] if following or not me.in_group else []))


def _next_time(_: Language, scene: Scene, index: int) -> tuple[str, Keyboard]:
    """What will happen on the reader's next turn, and how to change that."""
    me = scene.me
    if scene.faces[index].absent:
        text = lines(
            _("You missed two turns in a row.") if me.on_autopilot else "",
            _("The game is paused until someone is back.")
            if scene.paused
            else _("The stand-in plays for you."),
        )
        return text, [[Button(_("I am back"), f"back:{scene.id}", "success")]]
    if scene.solo:
        return "", []
    if me.profile.asking == "autopilot":
        return _("The stand-in plays for you."), [[Button(_("Automatic moves"), "go:asking")]]
    return plan_offer(_, scene) if me.profile.turns >= TURNS_BEFORE_PLANS else ("", [])


def _ending(cast: Cast, scene: Scene, story: str) -> Screen:
    _, game = cast.language, scene.view
    again = solo_again(_, scene) if scene.solo else []
    if scene.stage == "closed":
        return Screen(lines(bold(cast.title), story or _("That game is over.")))
    if game.places[0] == game.me:
        headline = _("🏆 You won in {table}!", table=cast.title)
    else:
        headline = _("Game over in {table}: {name} wins", table=cast.title, name=cast.names[game.places[0]])
    return Screen(paragraphs(bold(headline), story, places(cast, scene)), again)
