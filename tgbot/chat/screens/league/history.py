"""The list of finished games, and the recap of one."""

from collections.abc import Callable
from html import escape

from core.cards import show_card, show_cards
from tgbot.chat.buttons.league import ReviewGame, SendRecord, ShowHistory, ShowRecap
from tgbot.chat.screen import Button, Screen, rows
from tgbot.chat.screens.league.standings import tabs
from tgbot.chat.screens.league.words import Names, day, ordinal
from tgbot.model.group import Style
from tgbot.model.league.result import Finisher, Result
from tgbot.model.limits import DAY, KEPT_FOR, MINUTE
from tgbot.names import tell_apart
from tgbot.views.history import GAMES_A_PAGE, HistoryView, RecapView
from tgbot.wording.labels import LEVEL_NAMES, group_name, losers_title
from tgbot.wording.language import Language
from tgbot.wording.rules import rules_name
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import rough_duration


def history_screen(_: Language, view: HistoryView, me: int | None, zone: str | None) -> Screen:
    """`me` is None in a group."""
    own_tabs = [tabs(_, "history")] if me is None else []
    if not view.total:
        return Screen(_("No game is in the history yet. The next one to finish will be."), own_tabs)
    names = Names(_, view.people)
    listed = [
        f"{bold(f'{number}.')} {day(_, result.ended, view.now, zone)} · "
        + (_for_the_group(_, view, result, names) if me is None else _for_me(_, view, result, me))
        for number, result in view.games
    ]
    heading = bold(_.plural("{n} finished game", "{n} finished games", view.total))
    paging = []
    if view.newest < view.total:
        paging.append(Button(_("‹ Newer"), ShowHistory(view.newest + GAMES_A_PAGE).data))
    if view.newest > GAMES_A_PAGE:
        paging.append(Button(_("Older ›"), ShowHistory(view.newest - GAMES_A_PAGE).data))
    numbers = rows([Button(str(number), ShowRecap(result.id).data) for number, result in view.games], 4)
    return Screen(
        paragraphs(heading, lines(*listed), _("Tap a number for that game's recap.")),
        [*numbers, *([paging] if paging else []), *own_tabs],
    )


def _for_the_group(_: Language, view: HistoryView, result: Result, names: Names) -> str:
    def named(is_meant: Callable[[Finisher], bool]) -> str:
        return ", ".join(_computer(_, seat) or names.of(seat.user) for seat in result.seats if is_meant(seat))

    sign = losers_title(_, view.styles.get(result.league, Style()).game).split()[0]
    loser = f" · {sign} {named(lambda seat: seat.last)}" if result.counts else ""
    return f"🏆 {named(lambda seat: seat.place == 1)}{loser}"


def _for_me(_: Language, view: HistoryView, result: Result, me: int) -> str:
    where = _where(_, view.styles.get(result.league))
    places = (ordinal(_, seat.place) for seat in result.seats if me in (seat.user, *seat.substitutes))
    return " · ".join([where, *(_("{place} of {n}", place=each, n=len(result.seats)) for each in places)])


def recap_screen(_: Language, view: RecapView, me: int | None, zone: str | None) -> Screen:
    result = view.result
    people = [
        (_computer(_, seat), "") if seat.computer else view.people.get(seat.user or 0, (_("Someone"), ""))
        for seat in result.seats
    ]
    names = [escape(name, quote=False) for name in tell_apart(people)]
    finishers = sorted(zip(names, result.seats, strict=True), key=lambda pair: pair[1].place)
    title = losers_title(_, (view.style or Style()).game)
    length = [
        rules_name(_, result.rules, result.rules_name),
        rough_duration(_, max(result.ended - result.dealt, 0)),
        _.plural("{n} move", "{n} moves", result.moves),
    ]
    text = paragraphs(
        lines(bold(f"{_where(_, view.style)} · {day(_, result.ended, view.now, zone)}"), " · ".join(length)),
        lines(*(_place(_, name, seat, Names(_, view.people)) for name, seat in finishers)),
        f"{title}: {', '.join(name for name, seat in finishers if seat.last)}" if result.counts else "",
        lines(*_highlights(_, finishers)),
        "" if view.has_record else _("The chart and the record are kept for {n} days.", n=KEPT_FOR // DAY),
    )
    buttons = [Button(_("Record file"), SendRecord(result.id).data)]
    if me is not None:
        buttons.append(Button(_("Review my game"), ReviewGame(result.id).data))
    return Screen(text, [buttons] if view.has_record else [])


def _computer(_: Language, seat: Finisher) -> str:
    return f"🤖 {_(LEVEL_NAMES[seat.computer])}" if seat.computer else ""


def _where(_: Language, style: Style | None) -> str:
    return escape(group_name(_, style.title), quote=False) if style else _("With friends")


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
