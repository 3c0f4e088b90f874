"""The list of finished games, and the recap of one."""

from collections.abc import Callable
from html import escape

from core.cards import show_card, show_cards
from tgbot.chat.buttons.base import ButtonData
from tgbot.chat.buttons.league import ReviewGame, SendRecord, ShowHistory, ShowRecap
from tgbot.chat.screen import Button, Keyboard, Screen, rows
from tgbot.chat.screens.league.standings import tabs
from tgbot.chat.screens.league.words import Names, day, ordinal
from tgbot.model.group import Style
from tgbot.model.league.result import Finisher, Result
from tgbot.model.limits import DAY, KEPT_FOR, MINUTE
from tgbot.names import tell_apart
from tgbot.views.history import GAMES_A_PAGE, HistoryView, Reader, RecapView
from tgbot.wording.labels import LEVEL_NAMES, group_name, losers_title
from tgbot.wording.language import Language
from tgbot.wording.rules import rules_name
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import rough_duration


def history_screen(_: Language, view: HistoryView) -> Screen:
    is_groups = view.reader.user is None
    own_tabs = [tabs(_, "history")] if is_groups else []
    if not view.total and is_groups:
        return Screen(_("No game is in the history yet. The next one to finish will be."), own_tabs)
    if not view.total:
        return Screen(_("No game is in the history yet. It keeps those played in a group or by a link."))
    listed = [game_line(_, view, number, result) for number, result in view.games]
    heading = bold(_.plural("{n} finished game", "{n} finished games", view.total))
    numbers = rows([Button(str(number), ShowRecap(result.id).data) for number, result in view.games], 4)
    return Screen(
        paragraphs(heading, lines(*listed), _("Tap a number for that game's recap.")),
        [*numbers, *paging(_, view, ShowHistory), *own_tabs],
    )


def paging(
    _: Language, view: HistoryView, page: Callable[[int], ButtonData], has_older: bool = True
) -> Keyboard:
    buttons = []
    if view.newest < view.total:
        buttons.append(Button(_("‹ Newer"), page(view.newest + GAMES_A_PAGE).data))
    if view.newest > GAMES_A_PAGE and has_older:
        buttons.append(Button(_("Older ›"), page(view.newest - GAMES_A_PAGE).data))
    return [buttons] if buttons else []


def game_line(_: Language, view: HistoryView, number: int, result: Result) -> str:
    me = view.reader.user
    outcome = _for_me(_, view, result, me) if me else _for_the_group(_, view, result, Names(_, view.people))
    text = f"{_date(_, result, view.reader, view.now)} · {outcome}"
    return f"{bold(f'{number}.')} " + (f"<s>{text}</s> · {_('void')}" if result.void else text)


def _date(_: Language, result: Result, reader: Reader, now: float) -> str:
    """In a group, as it was for the game's players."""
    if result.offset is not None and not (reader.user and reader.zone):
        return day(_, result.ended + result.offset, now + result.offset)
    return day(_, result.ended, now, reader.zone)


def _for_the_group(_: Language, view: HistoryView, result: Result, names: Names) -> str:
    def named(is_meant: Callable[[Finisher], bool]) -> str:
        return ", ".join(_computer(_, seat) or names.of(seat.user) for seat in result.seats if is_meant(seat))

    sign = losers_title(_, view.styles.get(result.league, Style()).game).split()[0]
    loser = f" · {sign} {named(lambda seat: seat.last)}" if result.counts else ""
    return f"🏆 {named(lambda seat: seat.place == 1)}{loser}"


def _for_me(_: Language, view: HistoryView, result: Result, me: int) -> str:
    where = _where(_, view.styles.get(result.league), result)
    places = (ordinal(_, seat.place) for seat in result.seats if me in (seat.user, *seat.substitutes))
    return " · ".join([where, *(_("{place} of {n}", place=each, n=len(result.seats)) for each in places)])


def recap_screen(_: Language, view: RecapView) -> Screen:
    result, finishers = view.result, _finishers(_, view)
    title = losers_title(_, (view.style or Style()).game)
    length = [
        rules_name(_, result.rules, view.rules_name),
        rough_duration(_, max(result.ended - result.dealt, 0)),
        _.plural("{n} move", "{n} moves", result.moves),
    ]
    text = paragraphs(
        lines(bold(recap_heading(_, view)), " · ".join(length)),
        recap_places(_, view),
        void_line(_) if result.void else "",
        f"{title}: {', '.join(name for name, seat in finishers if seat.last)}" if result.counts else "",
        lines(*_highlights(_, finishers)),
        "" if view.has_record else _("The chart and the record are kept for {n} days.", n=KEPT_FOR // DAY),
    )
    keyboard = [
        [Button(_("Replay"), app=f"replay={result.id}"), Button(_("Record file"), SendRecord(result.id).data)]
    ]
    if view.reader.user:
        keyboard.append([Button(_("Review my game"), ReviewGame(result.id).data)])
    return Screen(text, keyboard if view.has_record else [])


def recap_heading(_: Language, view: RecapView) -> str:
    return f"{_where(_, view.style, view.result)} · {_date(_, view.result, view.reader, view.now)}"


def recap_places(_: Language, view: RecapView) -> str:
    return lines(*(_place(_, name, seat, Names(_, view.people)) for name, seat in _finishers(_, view)))


def void_line(_: Language) -> str:
    return _("An admin has voided this game, so it counts for nothing.")


def _finishers(_: Language, view: RecapView) -> list[tuple[str, Finisher]]:
    people = [
        (_computer(_, seat), "") if seat.computer else view.people.get(seat.user or 0, (_("Someone"), ""))
        for seat in view.result.seats
    ]
    names = [escape(name, quote=False) for name in tell_apart(people)]
    return sorted(zip(names, view.result.seats, strict=True), key=lambda pair: pair[1].place)


def _computer(_: Language, seat: Finisher) -> str:
    return f"🤖 {_(LEVEL_NAMES[seat.computer])}" if seat.computer else ""


def _where(_: Language, style: Style | None, result: Result) -> str:
    if style:
        return escape(group_name(_, style.title), quote=False)
    return (
        _("With friends") if sum(seat.is_person for seat in result.seats) > 1 else _("Against the computer")
    )


def _place(_: Language, name: str, seat: Finisher, names: Names) -> str:
    notes = [
        _("left") if seat.left else show_cards(seat.cards),
        _("taken over by {names}", names=names.list_of(seat.substitutes)) if seat.substitutes else "",
        _("mostly played by the stand-in") if seat.by_stand_in else "",
    ]
    return " · ".join(filter(None, [f"{seat.place}. {name}", *notes]))


def _highlights(_: Language, finishers: list[tuple[str, Finisher]]) -> list[str]:
    def most(figure: Callable[[Finisher], int]) -> tuple[str, int]:
        top = max(figure(seat) for _name, seat in finishers)
        return ", ".join(name for name, seat in finishers if figure(seat) == top), top

    found = []
    name, n = most(lambda seat: seat.biggest_pickup)
    if n > 1:
        found.append(_("🫳 Biggest pickup: {name}, {n} cards", name=name, n=n))
    name, n = most(lambda seat: seat.biggest_burn)
    if n > 1:
        found.append(_("🔥 Biggest burn: {name}, {n} cards", name=name, n=n))
    for name, seat in finishers:
        if seat.lucky_flip is not None:
            found.append(_("🍀 Lucky last flip: {name}, {card}", name=name, card=show_card(seat.lucky_flip)))
            break
    name, n = most(lambda seat: seat.waited if seat.is_person else 0)
    if n >= MINUTE:
        found.append(
            _("⏳ Kept the table waiting longest: {name}, {time}", name=name, time=rough_duration(_, n))
        )
    return found
