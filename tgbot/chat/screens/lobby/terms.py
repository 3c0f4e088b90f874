"""The terms of a game in words: its rules, its pace, and how long it will take."""

from math import ceil

from core.rules import MIN_SEATS
from tgbot.actions.lobby.opening import tables_for
from tgbot.chat.screens.lobby.keyboard import LobbyPage
from tgbot.model.limits import DAY, HOUR
from tgbot.views.estimates import estimated_days
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.rules import presets_overview, summary
from tgbot.wording.text import lines
from tgbot.wording.times import duration

_USUAL_PLAYERS = 4


def terms(_: Language, table: TableView) -> str:
    brisk = _brisk(_) if table.terms.brisk and not table.live else ""
    return lines(summary(_, table.rules, table.terms.rules_name), clock_line(_, table), brisk)


def clock_line(_: Language, table: TableView) -> str:
    if table.clock is None:
        return _("⏱ No clock: take your time.")
    if table.live:
        return _("⏱ Live: {time} a turn. The clock runs at night too.", time=duration(_, table.clock))
    return _("⏱ {time} a turn, not counting your night.", time=duration(_, table.clock))


def length_line(_: Language, table: TableView) -> str:
    """The pace model knows slow games between people only."""
    people = sum(not seat.computer for seat in table.seats)
    if table.live or people < len(table.seats):
        return ""
    people += sum(guest.state == "invited" for guest in table.lobby.awaited)
    players = ceil(people / tables_for(people)) if people >= MIN_SEATS else _USUAL_PLAYERS
    usual, brisk = (_about(_, estimated_days(table.rules, players, on)) for on in (False, True))
    if table.terms.brisk or usual == brisk:
        return _("📅 About {time} for {n} players far apart.", time=brisk, n=players)
    return _(
        "📅 About {time} for {n} players far apart; {brisk} with Brisk (routine moves made for sleepers).",
        time=usual,
        n=players,
        brisk=brisk,
    )


def submenu_text(_: Language, table: LobbyPage) -> str:
    match table.submenu:
        case "rules":
            return presets_overview(_)
        case "self_deal":
            return _("I can deal by myself: when enough players are in, or after a while.")
        case "remove":
            return _("Who should give up their seat?")
    return ""


def _about(_: Language, days: float) -> str:
    unit = DAY if days >= 0.8 else HOUR
    return duration(_, max(round(days * DAY / unit), 1) * unit)


def _brisk(_: Language) -> str:
    return _(
        "⚡ Brisk: while you sleep I make your routine moves and put your best cards up, "
        "unless your settings say to always ask."
    )
