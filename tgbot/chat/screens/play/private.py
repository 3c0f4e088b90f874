"""A player's message for one table: the swap, the prompt, the receipt, or the result."""

from functools import partial
from typing import NamedTuple

from core.cards import show_cards
from core.events import Opened
from tgbot.chat.buttons.lobby import Rematch
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import Hint, More, Nudge, ShowTable
from tgbot.chat.buttons.private import NextGame
from tgbot.chat.buttons.rules import ShowRules
from tgbot.chat.screen import Button, Keyboard, LogTrouble, PageKind, Reason, Screen
from tgbot.chat.screens.league.result import after_game_buttons, places
from tgbot.chat.screens.lobby.practice import again_keyboard
from tgbot.chat.screens.play.coming import next_turn, prompt_note
from tgbot.chat.screens.play.keyboards import swap_keyboard, turn_keyboard
from tgbot.chat.screens.play.menu import picture_switch, with_menu
from tgbot.chat.screens.play.recount import Story, recount
from tgbot.chat.screens.talk import reaction_row
from tgbot.model.limits import MINUTE
from tgbot.views.table_view import TableView
from tgbot.wording import table_text
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_, Language
from tgbot.wording.rule_sheet import table_rules
from tgbot.wording.rules import specials
from tgbot.wording.table_text import result_headline, task
from tgbot.wording.text import bold, length, lines, paragraphs
from tgbot.wording.times import duration, moment, rough_duration

_LONGEST_TEXT = 4090  # Telegram's 4,096, less the mark of a cut
_MOST_LINES = 12
_MOST_CAPTION_LINES = 8
_REASON_MARKS: dict[Reason, str] = {"morning": "☀️ ", "reminder": "⏰ ", "nudge": "👋 "}
_TROUBLES: dict[LogTrouble, str] = {
    "muted": N_("⚠️ I am not allowed to write in the group. Play goes on here; an admin can unmute me."),
    "removed": N_("⚠️ I was removed from the group. Play goes on here; add me again to get the log back."),
    "topic_closed": N_("⚠️ The group's topic is closed. Play goes on here; an admin can reopen it."),
}


class Extras(NamedTuple):
    """What the message shows from beyond the reader's view of this table."""

    next_game: bool = False
    picture_offer: bool = False
    reason: Reason = "update"
    page: PageKind | None = None
    log_trouble: LogTrouble | None = None


def private_screen(
    table: TableView, story: Story, bot: str, extras: Extras, as_caption: bool = False
) -> Screen:
    """A caption leaves out what the picture of the table shows."""
    labels = Labels(table)
    last = _MOST_CAPTION_LINES if as_caption else _MOST_LINES
    # With no group log, these messages are the only place where the game is told.
    is_whole = table.home.has_result and not table.home.has_log
    tell = partial(recount, table, labels, story, bot, None if is_whole else last)
    told = tell()
    screen = _screen(labels, table, story, told, extras, as_caption)
    if (excess := length(screen.text) - _LONGEST_TEXT) > 0:
        return _screen(labels, table, story, tell(length(told) - excess), extras, as_caption)
    return screen


def _screen(
    labels: Labels, table: TableView, story: Story, told: str, extras: Extras, as_caption: bool
) -> Screen:
    _ = labels.language
    if table.stage != "playing":
        return _ending(labels, table, told, extras)
    if table.me.wait is None:
        screen = _receipt(labels, table, told, extras, as_caption)
    elif table.view.phase == "swap":
        screen = _swap(labels, table, told, extras)
    else:
        is_first_turn = any(isinstance(event, Opened) for entry in story.entries for event in entry.events)
        is_first_turn |= table.me.has_swapped_only
        since = "" if is_first_turn or not told else f"<i>{_('Since your last turn')}</i>"
        screen = _prompt(labels, table, lines(since, told), extras, as_caption)
    return with_menu(_, table, screen, extras.page)


def superseded_screen(table: TableView) -> Screen:
    """What is left of a message that is too old to delete."""
    labels = Labels(table)
    return Screen(lines(bold(labels.title), labels.language("Continued below ↓")))


def rules_screen(table: TableView) -> Screen:
    return Screen(table_rules(Labels(table).language, table))


def _swap(labels: Labels, table: TableView, story: str, extras: Extras) -> Screen:
    _, game = labels.language, table.view
    text = paragraphs(
        _REASON_MARKS.get(extras.reason, "")
        + bold(_("New game in {table}: {task}", table=labels.title, task=task(_, table.view))),
        story,
        lines(
            _("Your hand: {cards}", cards=bold(show_cards(game.hand))),
            _("Face up: {cards}", cards=bold(show_cards(game.up))),
        ),
        lines(
            "" if table.me.profile.turns else _("Get rid of all your cards."),
            _("Face-up cards are played near the end, so put your best there. Swap as you like, then Ready."),
        ),
        lines(specials(_, game.rules), prompt_note(_, table), deadline(_, table)),
        _warnings(_, table, extras),
    )
    return Screen(text, swap_keyboard(_, table) + _tools(_, table))


def _prompt(labels: Labels, table: TableView, story: str, extras: Extras, as_caption: bool) -> Screen:
    _, game = labels.language, table.view
    text = paragraphs(
        _REASON_MARKS.get(extras.reason, "")
        + bold(_("Your turn in {table}: {task}", table=labels.title, task=task(_, table.view))),
        story,
        "" if as_caption else lines(table_text.pile_line(_, game), table_text.other_seats(labels, table)),
        "" if as_caption else table_text.my_cards(_, game),
        lines(specials(_, game.rules), prompt_note(_, table), deadline(_, table)),
        _warnings(_, table, extras),
    )
    return Screen(text, turn_keyboard(_, table) + _tools(_, table))


def deadline(_: Language, table: TableView) -> str:
    """Nothing for a move that the bot will make sooner."""
    wait = table.me.wait
    if wait is None or wait.move_at or not (table.clock and table.until):
        return ""
    if not table.live:
        # The clock starts a moment after the prompt is sent, and those seconds are not worth an edit.
        until = table.until // MINUTE * MINUTE
        return _("⏱ Until {time}", time=moment(_, until, table.now, table.me.profile.zone))
    left = max(table.until - table.now, 1)
    if wait.started is None or left > 0.9 * table.clock:
        return _("⏱ {time} a turn", time=duration(_, table.clock))
    return _("⏱ {time} left", time=rough_duration(_, left))


def _warnings(_: Language, table: TableView, extras: Extras) -> str:
    closes = table.closes and moment(_, table.closes, table.now, table.me.profile.zone)
    return lines(
        _(_TROUBLES[extras.log_trouble]) if extras.log_trouble else "",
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


def _receipt(labels: Labels, table: TableView, story: str, extras: Extras, as_caption: bool) -> Screen:
    _, game, me = labels.language, table.view, table.me
    assert game.me is not None
    onward, reactions = _onward(_, table, extras), reaction_row(table)
    if not game.seats[game.me].size:
        promise = "" if game.me in game.resigned else _("I will tell you how it ends.")
        return Screen(paragraphs(bold(labels.title), story, promise), list(filter(None, [reactions, onward])))
    following = (table.live or table.home.is_solo) and game.phase == "play"
    shows_table = following and not as_caption
    coming, keyboard = next_turn(_, table)
    text = paragraphs(
        lines(bold(labels.title), story),
        lines(table_text.pile_line(_, game), table_text.other_seats(labels, table)) if shows_table else "",
        lines(
            "" if as_caption else table_text.my_cards(_, game),
            "" if following else table_text.wait_in_full(labels, table),
        ),
        coming,
        _warnings(_, table, extras),
    )
    can_nudge = not following and bool(table_text.awaited_people(table))
    nudge = [Button(_("Nudge"), Nudge(table.id).data)] if can_nudge else []
    tools = _tools(_, table)[0] if following or not me.in_group else []
    offer = [picture_switch(_, table)] if extras.picture_offer else []
    # The plan's buttons belong under its text, but in a live game they must not shift under a finger.
    upper = [reactions, *keyboard] if table.live else [*keyboard, reactions]
    return Screen(text, list(filter(None, [*upper, nudge + onward, offer, tools])))


def _onward(_: Language, table: TableView, extras: Extras) -> list[Button]:
    return [Button(_("👉 My next game"), NextGame(table.id).data)] if extras.next_game else []


def _ending(labels: Labels, table: TableView, story: str, extras: Extras) -> Screen:
    _ = labels.language
    if table.stage == "closed":
        return Screen(lines(bold(labels.title), story or _("That game is over.")))
    if table.home.is_daily:  # its result follows, in a message of its own
        return Screen(lines(bold(labels.title), story))
    if table.home.is_practice:
        keyboard = again_keyboard(_, table)
    else:
        rematch = Button(_("Rematch"), Rematch(table.id).data, "primary")
        keyboard = [[rematch, *_onward(_, table, extras)], *after_game_buttons(_, table)]
    return Screen(paragraphs(bold(result_headline(labels, table)), story, places(labels, table)), keyboard)
