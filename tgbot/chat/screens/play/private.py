"""A player's message for one table: the swap, the prompt, the receipt, or the result."""

from collections.abc import Sequence

from core.cards import show_cards, show_rank
from core.events import Opened
from core.moves import Flip, Play
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import ComeBack, Hint, More, ShowTable
from tgbot.chat.buttons.rules import ShowRules
from tgbot.chat.screens.labels import Labels
from tgbot.chat.screens.language import N_, Language
from tgbot.chat.screens.layout import bold, lines, paragraphs
from tgbot.chat.screens.league.result import places, solo_again
from tgbot.chat.screens.play import table_text
from tgbot.chat.screens.play.keyboards import plan_offer, swap_keyboard, turn_keyboard
from tgbot.chat.screens.play.story import Narrator
from tgbot.chat.screens.rules.wording import specials
from tgbot.chat.screens.times import duration, moment
from tgbot.model.journal import Entry
from tgbot.model.limits import TURNS_BEFORE_PLANS
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.model.seat import Reason
from tgbot.model.table import LogTrouble
from tgbot.views.table_view import TableView

_MOST_LINES = 12
_REASON_MARKS: dict[Reason, str] = {"reminder": "⏰ ", "nudge": "👋 "}
_TROUBLES: dict[LogTrouble, str] = {
    "muted": N_("⚠️ I am not allowed to write in the group. Play goes on here; an admin can unmute me."),
    "removed": N_("⚠️ I was removed from the group. Play goes on here; add me again to get the log back."),
    "topic_closed": N_("⚠️ The group's topic is closed. Play goes on here; an admin can reopen it."),
}


def private_screen(table: TableView, entries: Sequence[Entry], cut: bool, bot: str) -> Screen:
    """`entries` is what there is to tell, and `cut` says that there was more before it."""
    labels = Labels(table)
    narrator = Narrator(table, bot, labels)
    told = [line for entry in entries for line in narrator.lines(entry)]
    story = lines(*(["…"] if cut or len(told) > _MOST_LINES else []), *told[-_MOST_LINES:])
    if table.stage != "playing":
        return _ending(labels, table, story)
    if table.me.wait is None:
        return _receipt(labels, table, story)
    if table.view.phase == "swap":
        return _swap(labels, table, story)
    is_first_turn = any(isinstance(event, Opened) for entry in entries for event in entry.events)
    since = "" if is_first_turn or not story else f"<i>{labels.language('Since your last turn')}</i>"
    return _prompt(labels, table, lines(since, story))


def superseded_screen(table: TableView, entries: Sequence[Entry]) -> Screen:
    """What is left of a prompt when a newer message has taken its place."""
    labels = Labels(table)
    mine = (
        Narrator(table, labels=labels).lines(e)
        for e in entries
        if e.seat == table.view.me and not e.announcement
    )
    answer = next((told[0] for told in mine if told), labels.language("Continued below ↓"))
    return Screen(lines(bold(labels.title), answer))


def task(_: Language, table: TableView) -> str:
    """What the reader has to do now."""
    game = table.view
    if game.phase == "swap":
        return _("choose your face-up cards")
    if game.opening is not None:
        return _("start with your {rank}", rank=show_rank(game.opening))
    cards = table_text.needed(_, game)
    if any(isinstance(move, Flip) for move in game.legal):
        return _("flip a card") if cards == _("any card") else _("flip, and hope for {cards}", cards=cards)
    if any(isinstance(move, Play) for move in game.legal):
        return _("play {cards}", cards=cards)
    return _("you need {cards}, and nothing fits", cards=cards)


def _swap(labels: Labels, table: TableView, story: str) -> Screen:
    _, game = labels.language, table.view
    text = paragraphs(
        _REASON_MARKS.get(table.me.reason, "")
        + bold(_("New game in {table}: {task}", table=labels.title, task=task(_, table))),
        story,
        lines(
            _("Your hand: {cards}", cards=bold(show_cards(game.hand))),
            _("Face up: {cards}", cards=bold(show_cards(game.up))),
        ),
        lines(
            "" if table.me.profile.turns else _("Get rid of all your cards."),
            _("Face-up cards are played near the end, so put your best there. Swap as you like, then Ready."),
        ),
        lines(specials(_, game.rules), _deadline(_, table)),
        _warnings(_, table),
    )
    return Screen(text, swap_keyboard(_, table) + _tools(_, table))


def _prompt(labels: Labels, table: TableView, story: str) -> Screen:
    _, game = labels.language, table.view
    text = paragraphs(
        _REASON_MARKS.get(table.me.reason, "")
        + bold(_("Your turn in {table}: {task}", table=labels.title, task=task(_, table))),
        story,
        lines(table_text.pile_line(_, game), table_text.other_seats(labels, table)),
        table_text.my_cards(_, game),
        lines(specials(_, game.rules), _deadline(_, table)),
        _warnings(_, table),
    )
    return Screen(text, turn_keyboard(_, table) + _tools(_, table))


def _deadline(_: Language, table: TableView) -> str:
    wait = table.me.wait
    if wait and wait.move_at:
        return _("There is nothing to choose: I will do it for you in a few minutes.")
    if table.clock and table.live:
        return _("⏱ {time} a turn", time=duration(_, table.clock))
    if table.until:
        return _("⏱ Until {time}", time=moment(_, table.until, table.now, table.me.profile.zone))
    return ""


def _warnings(_: Language, table: TableView) -> str:
    closes = table.closes and moment(_, table.closes, table.now, table.me.profile.zone)
    return lines(
        _(_TROUBLES[table.log_trouble]) if table.log_trouble else "",
        "" if table.me.in_group else _("You have left the group. Play on here, or leave the game under ⋯."),
        _("⌛ This table closes on {time} unless someone plays.", time=closes) if closes else "",
    )


def _tools(_: Language, table: TableView) -> Keyboard:
    row = [Button(_("Table"), ShowTable(table.id).data), Button(_("Rules"), ShowRules(table.id).data)]
    if table.home.has_hints and table.me.wait:
        row.insert(0, Button(_("💡 Hint"), Hint(table.id, table.me.token).data))
    lacks_zone = table.me.profile.zone is None and table.home.has_clock and not table.live
    offer = (
        [[Button(_("🌙 Set my time zone, for quiet nights"), OpenSettings("zone").data)]]
        if lacks_zone
        else []
    )
    return [[*row, Button("⋯", More(table.id).data)], *offer]


def _receipt(labels: Labels, table: TableView, story: str) -> Screen:
    _, game, me = labels.language, table.view, table.me
    assert game.me is not None
    if not game.seats[game.me].size:
        return Screen(
            paragraphs(
                bold(labels.title),
                story,
                "" if game.me in game.resigned else _("I will tell you how it ends."),
            )
        )
    following = (table.live or table.home.is_practice) and game.phase == "play"
    offer, keyboard = _next_time(_, table, game.me)
    text = paragraphs(
        lines(bold(labels.title), story),
        lines(table_text.pile_line(_, game), table_text.other_seats(labels, table)) if following else "",
        lines(table_text.my_cards(_, game), "" if following else table_text.waiting_line(labels, table)),
        offer,
        _warnings(_, table),
    )
    return Screen(text, keyboard + (_tools(_, table)[:1] if following or not me.in_group else []))


def _next_time(_: Language, table: TableView, index: int) -> tuple[str, Keyboard]:
    """What will happen on the reader's next turn, and how to change that."""
    me = table.me
    if table.seats[index].absent:
        text = lines(
            _("You missed two turns in a row.") if me.on_autopilot else "",
            _("The game is paused until someone is back.")
            if table.paused
            else _("The stand-in plays for you."),
        )
        return text, [[Button(_("I am back"), ComeBack(table.id).data, "success")]]
    if table.home.is_practice:
        return "", []
    if me.profile.asking == "autopilot":
        return _("The stand-in plays for you."), [[Button(_("Automatic moves"), OpenSettings("asking").data)]]
    return plan_offer(_, table) if me.profile.turns >= TURNS_BEFORE_PLANS else ("", [])


def _ending(labels: Labels, table: TableView, story: str) -> Screen:
    _, game = labels.language, table.view
    again = solo_again(_, table) if table.home.is_practice else []
    if table.stage == "closed":
        return Screen(lines(bold(labels.title), story or _("That game is over.")))
    if game.places[0] == game.me:
        headline = _("🏆 You won in {table}!", table=labels.title)
    else:
        headline = _(
            "Game over in {table}: {name} wins", table=labels.title, name=labels.names[game.places[0]]
        )
    return Screen(paragraphs(bold(headline), story, places(labels, table)), again)
