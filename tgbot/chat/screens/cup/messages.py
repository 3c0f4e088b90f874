"""A cup's sign-up, its standings, and what its entrants are told."""

from collections.abc import Sequence
from html import escape

from tgbot.actions.cup.entering import round_lengths
from tgbot.chat.buttons.cup import (
    AnswerCupInvitation,
    CancelCup,
    EnterCup,
    LeaveCup,
    SetRoundLength,
    SetRounds,
    ShowCup,
    ShowCups,
    StartCup,
)
from tgbot.chat.screen import Button, Keyboard, Screen, bot_link, rows
from tgbot.chat.screens.league.words import day, ordinal, points
from tgbot.model.cup import FEWEST_ENTRANTS, FOR_A_WIN, MOST_ENTRANTS, MOST_ROUNDS
from tgbot.model.table import is_live
from tgbot.names import plain_name
from tgbot.views.cup import CUPS_A_PAGE, CupRow, CupsPage, CupView
from tgbot.wording.labels import group_name
from tgbot.wording.language import Language
from tgbot.wording.rules import summary
from tgbot.wording.text import bold, length, lines, paragraphs
from tgbot.wording.times import duration, moment

LINK = "cup"  # what a link to the private chat carries
_MOST_NAMED = 5
_ROOM_FOR_NAMES, _SHORT_NAME = 1200, 8  # characters; only names of many emoji take so much


def cup_screen(_: Language, cup: CupView, reader: int | None = None, zone: str | None = None) -> Screen:
    """With no reader, it is the group's."""
    if cup.stage == "cancelled":
        return Screen(lines(_title(cup), _("This cup was called off.")))
    if sum(length(row.name) for row in cup.rows) > _ROOM_FOR_NAMES:
        cup = cup._replace(rows=[row._replace(name=plain_name(row.name, _SHORT_NAME)) for row in cup.rows])
    if not cup.round:
        return Screen(_signup(_, cup), _entry_buttons(_, cup, reader) + ([] if reader else _set_up(_, cup)))
    if cup.stage == "finished":
        heading = f"{_title(cup)} · {_('final standings')}"
        notes = _tie_rule(_) if len({row.points for row in cup.rows}) < len(cup.rows) else ""
    else:
        progress = _("round {n} of {total}", n=cup.round, total=cup.length)
        heading, notes = lines(f"{_title(cup)} · {progress}", _deadline(_, cup, zone)), _key(_, cup)
    standings = lines(*(_row(_, cup, row, reader) for row in cup.rows))
    return Screen(paragraphs(heading, standings, notes), _entry_buttons(_, cup, reader))


def group_screen(_: Language, cup: CupView, bot: str) -> Screen:
    screen = cup_screen(_, cup)
    if cup.stage != "playing":
        return screen
    return screen._replace(keyboard=[[Button(_("My game"), url=bot_link(bot, LINK))], *screen.keyboard])


def invitation_screen(_: Language, cup: CupView, group: str, is_in: bool) -> Screen:
    """It names no entrants, or every Join would mean an edit for everyone invited."""
    heading = lines(_title(cup), _("A new cup in {group}", group=escape(group_name(_, group), quote=False)))
    if is_in:
        keyboard = [[Button(_("Leave"), AnswerCupInvitation(cup.id, "leave").data)]]
    else:
        keyboard = [
            [Button(_("Join"), AnswerCupInvitation(cup.id, "join").data, "primary")],
            [Button(_("Stop these invitations"), AnswerCupInvitation(cup.id, "stop").data)],
        ]
    return Screen(paragraphs(heading, _terms(_, cup), _("You are in!") if is_in else ""), keyboard)


def _champion_line(_: Language, cup: CupView) -> str:
    best = cup.rows[0]
    return _(
        "{name} is the champion, with {points}!", name=bold(_name(_, best)), points=points(_, best.points)
    )


def champion_caption(_: Language, cup: CupView) -> str:
    return lines(_title(cup), _champion_line(_, cup))


def notice_screen(_: Language, cup: CupView, mine: CupRow) -> Screen:
    """The cup has ended."""
    if cup.stage == "cancelled":
        return cup_screen(_, cup)
    score = points(_, mine.points)
    if mine.place == 1:
        text = _("You are the champion, with {points}!", points=score)
    else:
        place = ordinal(_, mine.place)
        came = _("You came {place} of {n}, with {points}.", place=place, n=len(cup.rows), points=score)
        text = lines(_champion_line(_, cup), came)
    return Screen(lines(_title(cup), text), [[standings_button(_, cup.id)]])


def standings_button(_: Language, cup_id: str) -> Button:
    return Button(_("🏆 Standings"), ShowCup(cup_id).data)


def cancel_question(_: Language, cup: CupView) -> Screen:
    buttons = [
        Button(_("Call it off"), CancelCup(cup.id, "yes").data, "danger"),
        Button(_("Keep it"), CancelCup(cup.id, "no").data),
    ]
    return Screen(
        lines(_title(cup), _("Call this cup off for everyone? It will have no champion.")), [buttons]
    )


def cup_lines(_: Language, page: CupsPage, zone: str | None) -> str:
    return lines(
        *(
            f"{_title(cup)} · {day(_, cup.active, cup.now, zone)} · "
            + _("champion: {name}", name=_name(_, cup.rows[0]))
            for cup in page.cups
        )
    )


def cups_button(_: Language, offset: int = 0) -> Button:
    return Button(_("🏆 Cups"), ShowCups(offset).data)


def cups_screen(_: Language, page: CupsPage, zone: str | None) -> Screen:
    paging = []
    if page.offset:
        paging.append(Button(_("‹ Newer"), ShowCups(max(page.offset - CUPS_A_PAGE, 0)).data))
    if page.offset + CUPS_A_PAGE < page.total:
        paging.append(Button(_("Older ›"), ShowCups(page.offset + CUPS_A_PAGE).data))
    buttons = rows([Button(cup.name, ShowCups(page.offset, cup.id).data) for cup in page.cups], 2)
    return Screen(cup_lines(_, page, zone), buttons + ([paging] if paging else []))


def plain_name_of(_: Language, row: CupRow) -> str:
    return row.name or _("Someone")


def _name(_: Language, row: CupRow) -> str:
    return escape(plain_name_of(_, row), quote=False)


def _title(cup: CupView) -> str:
    return f"🏆 {bold(escape(cup.name, quote=False))}"


def _signup(_: Language, cup: CupView) -> str:
    entrants = [
        f"{number}. {_name(_, row)}"
        + (" · " + _("host") if row.user == cup.host else "")
        + ("" if row.reachable else " ⏳")
        for number, row in enumerate(cup.rows, 1)
    ]
    plan = _.plural(
        "{n} round of up to {time}, at tables of about four.",
        "{n} rounds of up to {time} each, at tables of about four.",
        cup.length,
        time=duration(_, cup.round_length),
    )
    if sum(row.reachable for row in cup.rows) < FEWEST_ENTRANTS:
        call = _(
            "Waiting for players: {least} to {most} can play.", least=FEWEST_ENTRANTS, most=MOST_ENTRANTS
        )
    else:
        call = _("The host starts the cup when everyone is in.")
    return paragraphs(
        lines(_("{game}: who is in?", game=_title(cup)), *entrants),
        lines(plan, _scoring(_)),
        _terms(_, cup),
        lines(_missing(_, cup), call),
    )


def _terms(_: Language, cup: CupView) -> str:
    return lines(summary(_, cup.terms.rules_to_deal, cup.terms.rules_name), _pace(_, cup))


def _pace(_: Language, cup: CupView) -> str:
    if (clock := cup.terms.clock) is None:
        return _("⏱ No clock: take your time.")
    if is_live(clock):
        return _("⏱ Live: {time} a turn. The clock runs at night too.", time=duration(_, clock))
    brisk = f" ⚡ {_('Brisk')}" if cup.terms.brisk else ""
    return _("⏱ {time} a turn, not counting your night.", time=duration(_, clock)) + brisk


def _scoring(_: Language) -> str:
    return _("First place scores {n}, last 0, and the others evenly between.", n=FOR_A_WIN)


def _tie_rule(_: Language) -> str:
    return _("Ties go to whoever had stronger opponents, then did better in later rounds, then joined first.")


def _missing(_: Language, cup: CupView) -> str:
    missing = [_name(_, row) for row in cup.rows if not (row.reachable or row.is_out)]
    names = ", ".join(missing[:_MOST_NAMED]) + ("…" if len(missing) > _MOST_NAMED else "")
    return names and _("⏳ {names}: press Start in my private chat, or I cannot deal you in.", names=names)


def _deadline(_: Language, cup: CupView, zone: str | None) -> str:
    if cup.ends:
        time = moment(_, cup.ends, cup.now, zone)
        return _("⌛ This round ends by {time}. Then the stand-in finishes for everyone.", time=time)
    if cup.is_out_of_time:
        return _("⌛ The round's time is up, so the stand-in finishes for everyone.")
    return _("This round is over.")


def _key(_: Language, cup: CupView) -> str:
    marks = [
        _("🃏 still playing") if any(row.is_playing for row in cup.rows) else "",
        _("🚪 dropped out") if any(row.is_out for row in cup.rows) else "",
    ]
    return lines(
        " · ".join(filter(None, marks)),
        _missing(_, cup) if cup.can_enter else "",
        _scoring(_) if cup.can_enter else _tie_rule(_),
    )


def _row(_: Language, cup: CupView, row: CupRow, reader: int | None) -> str:
    marks = (" 🃏" if row.is_playing else "") + (" 🚪" if row.is_out and cup.stage == "playing" else "")
    text = f"{row.place}. {_name(_, row)} · {row.points}{marks}"
    if cup.stage == "finished" and row.place == 1:
        text += " · 👑 " + _("champion")
    return bold(text) if reader and row.user == reader else text


def _entry_buttons(_: Language, cup: CupView, reader: int | None) -> Keyboard:
    if not cup.can_enter:
        return []
    join = Button(_("Join the next round") if cup.round else _("Join"), EnterCup(cup.id).data, "primary")
    leave = Button(_("Drop out") if cup.round else _("Leave"), LeaveCup(cup.id).data)
    if reader is None:
        return [[join._replace(style="") if cup.round else join, leave]]
    mine = cup.row_of(reader)
    return [[leave if mine and not mine.is_out else join]]


def _set_up(_: Language, cup: CupView) -> Keyboard:
    """A tap on a choice goes on to the next."""
    rounds = _after(cup.length, range(1, MOST_ROUNDS + 1))
    seconds = _after(cup.round_length, round_lengths(cup.terms))
    return [
        [
            Button("🔁 " + _.plural("{n} round", "{n} rounds", cup.length), SetRounds(cup.id, rounds).data),
            Button("⌛ " + duration(_, cup.round_length), SetRoundLength(cup.id, seconds).data),
        ],
        [
            Button(_("Start the cup"), StartCup(cup.id).data, "success"),
            Button(_("Call it off"), CancelCup(cup.id).data),
        ],
    ]


def _after(chosen: int, choices: Sequence[int]) -> int:
    return next((each for each in choices if each > chosen), choices[0])
