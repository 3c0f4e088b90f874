"""A player's message for one table: the swap, the prompt, the wait, or the result."""

from typing import NamedTuple

from core.cards import show_card, show_cards, show_rank
from core.computer.lowest import next_swap
from tgbot.chat.buttons.daily import PlayDaily
from tgbot.chat.buttons.lobby import Rematch
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import ComeBack, Hint, More, NextGame, ShowTable
from tgbot.chat.buttons.teaching import Undo
from tgbot.chat.screen import Button, Keyboard, LogTrouble, PageKind, Reason, Screen
from tgbot.chat.screens.cup.messages import standings_button
from tgbot.chat.screens.league.result import after_game_buttons, places
from tgbot.chat.screens.lobby.practice import again_keyboard
from tgbot.chat.screens.play import keyboards, menu
from tgbot.chat.screens.play.plans import order_page, plan_buttons, stop_button
from tgbot.chat.screens.play.recount import Recounted, Story, last_round
from tgbot.chat.screens.talk import reaction_row
from tgbot.model.limits import TIMEOUTS_TO_AUTOPILOT
from tgbot.views.table_view import TableView
from tgbot.wording import table_text
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_, Language
from tgbot.wording.plans import plan_line, prompt_note
from tgbot.wording.rules import specials
from tgbot.wording.table_text import deadline, fits_a_caption, result_headline, task
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import moment

_MOST_WAITING_BUTTONS = 6
_REASON_MARKS: dict[Reason, str] = {"morning": "☀️ ", "reminder": "⏰ ", "nudge": "👋 "}
_TROUBLES: dict[LogTrouble, str] = {
    "muted": N_("⚠️ I am not allowed to write in the group. Play goes on here; an admin can unmute me."),
    "removed": N_("⚠️ I was removed from the group. Play goes on here; add me again to get the log back."),
    "topic_closed": N_("⚠️ The group's topic is closed. Play goes on here; an admin can reopen it."),
}


class Extras(NamedTuple):
    """What the message shows from beyond the reader's view of this table."""

    next_game: bool = False
    reason: Reason = "update"
    page: PageKind | None = None
    chosen: int | None = None  # the page's card or rank
    log_trouble: LogTrouble | None = None
    terms: str = ""  # lines that explain the game to a newcomer
    legend: str = ""  # of the picture
    is_caption: bool = False  # then it leaves out what the picture shows


def private_screen(table: TableView, story: Story, bot: str, extras: Extras) -> Screen:
    """A caption that is too long gives up lines of its story."""
    labels = Labels(table)
    for most in range(max(len(table.seats) + 2, 5), -1, -1):
        screen = _screen(labels, table, last_round(table, labels, story, bot, most), extras)
        screen = Screen(paragraphs(screen.text, extras.legend), list(filter(None, screen.keyboard)))
        if not extras.is_caption or fits_a_caption(screen.text):
            break
    return screen


def follows_moves(table: TableView) -> bool:
    """Whether the message is edited for others' moves. Otherwise it says only what stays true after them."""
    return (table.live or table.home.is_solo) and table.view.phase == "play"


def superseded_screen(table: TableView) -> Screen:
    """What is left of a message that is too old to delete."""
    labels = Labels(table)
    return Screen(lines(bold(labels.title), labels.language("Continued below ↓")))


def _screen(labels: Labels, table: TableView, story: Recounted, extras: Extras) -> Screen:
    _, game, plan = labels.language, table.view, table.me.lasting_plan
    if table.stage != "playing":
        return _ending(labels, table, story, extras)
    if extras.page == "menu":
        return menu.menu_page(labels, table)
    if extras.page == "leave":
        return menu.leave_page(_, table)
    if extras.page == "plan" and plan and (game.hand or game.up):
        return order_page(labels, table, plan)
    if table.me.wait is None:
        return _waiting(labels, table, story, extras)
    return (
        _swap(labels, table, story, extras) if game.phase == "swap" else _prompt(labels, table, story, extras)
    )


def _swap(labels: Labels, table: TableView, story: Recounted, extras: Extras) -> Screen:
    _, game = labels.language, table.view
    heading = _REASON_MARKS.get(extras.reason, "") + bold(_("New game in {table}", table=labels.title))
    if table.home.is_daily:
        heading = lines(
            bold(labels.title), _("One attempt counts: go out first, in as few turns as you can.")
        )
    cards = lines(
        _("Your hand: {cards}", cards=bold(show_cards(game.hand))),
        _("Face up: {cards}", cards=bold(show_cards(game.up))),
    )
    if extras.page == "swap":
        chosen = extras.chosen if extras.chosen in list(game.hand) else None
        question = (
            _("Which card from your hand goes face up?")
            if chosen is None
            else _("Which card makes way for the {card}?", card=show_card(chosen))
        )
        keyboard = [*keyboards.swap_choices(_, table, chosen), [menu.back_button(_, table)]]
        return Screen(paragraphs(heading, cards, question), keyboard)
    advice = lines(
        _("Get rid of all your cards.") if table.me.profile.newcomer else "",
        _("Face-up cards are played late, so put your best there.")
        if next_swap(game)
        else _("Face-up cards are played late, so your best are there."),
    )
    notes = lines(specials(_, game.rules), prompt_note(_, table), deadline(_, table))
    text = paragraphs(heading, story.text, cards, advice, notes, _warnings(_, table, extras))
    keyboard = [*keyboards.swap_keyboard(_, table), [_table_button(_, table, is_shown=True), _more(table)]]
    return Screen(text, keyboard)


def _prompt(labels: Labels, table: TableView, story: Recounted, extras: Extras) -> Screen:
    _, game = labels.language, table.view
    heading = bold(_("Your turn in {table}: {task}", table=labels.title, task=task(_, game)))
    cards = table_text.my_cards(_, game, briefly=extras.is_caption)
    if extras.page == "typed" and extras.chosen is not None:
        question = _("Play your {rank}?", rank=show_rank(extras.chosen))
        keyboard = [*keyboards.rank_keyboard(_, table, extras.chosen), [menu.back_button(_, table)]]
        return Screen(paragraphs(heading, cards, question), keyboard)
    text = paragraphs(
        _REASON_MARKS.get(extras.reason, "") + heading,
        story.text,
        "" if extras.is_caption else _table(labels, table),
        cards,
        extras.terms,
        lines(prompt_note(_, table), deadline(_, table)),
        _warnings(_, table, extras),
    )
    tools = [
        *[Button(_("💡 Hint"), Hint(table.id, table.me.token).data)] * table.me.has_hints,
        *[Button(_("↩️ Undo"), Undo(table.id, table.me.token).data)] * table.me.can_undo,
        _table_button(_, table, is_shown=extras.is_caption),
        _more(table),
    ]
    if not (story.is_whole or table.me.can_undo):  # a row has room for four
        tools.insert(-2, menu.story_button(_, table))
    lacks_zone = table.me.profile.zone is None and table.home.has_clock and not table.live
    zone = [Button(_("🌙 Set my time zone"), OpenSettings("zone").data)] * lacks_zone
    return Screen(text, [*keyboards.turn_keyboard(_, table), stop_button(_, table), tools, zone])


def _waiting(labels: Labels, table: TableView, story: Recounted, extras: Extras) -> Screen:
    _, game = labels.language, table.view
    assert game.me is not None
    earlier = [menu.story_button(_, table)] * (not (story.is_whole or table.live))
    tools = [*(_onward(_, table, extras) or earlier), _table_button(_, table, is_shown=True), _more(table)]
    if not game.seats[game.me].size:
        promise = "" if game.me in game.resigned else _("I will tell you how it ends.")
        return Screen(paragraphs(bold(labels.title), story.text, promise), [reaction_row(table), tools])
    following = follows_moves(table)
    coming, rows = _coming(_, table)
    text = paragraphs(
        lines(bold(_("{table}: not your turn", table=labels.title)), story.text, _turn(labels, table)),
        _table(labels, table) if following and not extras.is_caption else "",
        table_text.my_cards(_, game, briefly=extras.is_caption),
        coming,
        _warnings(_, table, extras),
    )
    room = _MOST_WAITING_BUTTONS - len(tools) - sum(map(len, rows))
    # A chat keeps its lower edge still, so a row that comes and goes at the top moves no other.
    return Screen(text, [reaction_row(table)[:room] if room > 1 else [], *rows, tools])


def _turn(labels: Labels, table: TableView) -> str:
    _, turn = labels.language, table.view.turn
    if table.paused or turn == table.view.me:
        return ""
    if turn is None:
        return _("Play starts when everyone is ready.")
    if follows_moves(table):
        return table_text.waiting_line(labels, table)
    since = min((each.since for each in table.awaited), default=table.now)
    return _("The turn went to {name} {when}.", name=labels.names[turn], when=table_text.ago(_, table, since))


def _coming(_: Language, table: TableView) -> tuple[str, Keyboard]:
    """What the bot will do for a reader who is not being asked, and how to change that."""
    me, stop = table.me, stop_button(_, table)
    stand_in = (
        _("Play for me comes first, and the stand-in plays the rest.")
        if stop
        else _("The stand-in plays for you.")
    )
    if table.paused or table.seats[table.view.me or 0].absent:
        text = lines(
            _("You missed two turns in a row.") if me.on_autopilot else "",
            _("The game is paused until someone is back.") if table.paused else stand_in,
        )
        return text, [[Button(_("I am back"), ComeBack(table.id).data, "success")], stop]
    if me.profile.asking == "autopilot" and table.home.has_clock:
        return stand_in, [[Button(_("Settings"), OpenSettings("asking").data)], stop]
    plan = plan_buttons(_, table) if me.has_plan or not table.live else []
    return plan_line(_, table), [*keyboards.snap_keyboard(_, table), plan]


def _table(labels: Labels, table: TableView) -> str:
    return lines(table_text.pile_line(labels.language, table.view), table_text.other_seats(labels, table))


def _warnings(_: Language, table: TableView, extras: Extras) -> str:
    closes = table.closes and moment(_, table.closes, table.now, table.me.profile.zone)
    is_last_chance = (
        table.me.timeouts == TIMEOUTS_TO_AUTOPILOT - 1 and table.view.seats[table.view.me or 0].size
    )
    return lines(
        _(
            "⚠️ Run out of time again, and the stand-in takes your seat. "
            "If it makes most of your moves, you score nothing."
        )
        if is_last_chance
        else "",
        _(_TROUBLES[extras.log_trouble]) if extras.log_trouble else "",
        "" if table.me.in_group else _("You have left the group. Play on here, or leave the game under ⋯."),
        _("⌛ This table closes on {time} unless someone plays.", time=closes) if closes else "",
    )


def _table_button(_: Language, table: TableView, is_shown: bool) -> Button:
    """It opens the app. With no app it sends a picture, or is left out where one would add little."""
    return Button(_("Table"), "" if is_shown else ShowTable(table.id).data, app=f"table={table.id}")


def _more(table: TableView) -> Button:
    return Button("⋯", More(table.id).data)


def _onward(_: Language, table: TableView, extras: Extras) -> list[Button]:
    return [Button(_("👉 Next game"), NextGame(table.id).data)] if extras.next_game else []


def _ending(labels: Labels, table: TableView, story: Recounted, extras: Extras) -> Screen:
    _ = labels.language
    if table.stage == "closed":
        return Screen(lines(bold(labels.title), story.text or _("That game is over.")))
    if table.home.is_daily:  # its result follows, in a message of its own
        return Screen(lines(bold(labels.title), story.text))
    if table.home.is_practice:
        keyboard = again_keyboard(_, table)
    else:
        rematch = Button(_("Rematch"), Rematch(table.id).data, "primary")
        first = standings_button(_, table.home.cup.id) if table.home.cup else rematch
        onward = _onward(_, table, extras) or [Button(_("Daily deal"), PlayDaily().data)]
        earlier = [menu.story_button(_, table)] * (not (story.is_whole or table.home.has_log))
        keyboard = [[first, *onward], *after_game_buttons(_, table), earlier]
    return Screen(
        paragraphs(bold(result_headline(labels, table)), story.text, places(labels, table)), keyboard
    )
