"""The terms of a game in words: its rules, its pace, and how long it will take."""

from math import ceil

from core.presets import PRESETS
from core.rules import MIN_SEATS
from tgbot.actions.lobby.opening import tables_for
from tgbot.chat.screens.lobby.keyboard import LobbyPage
from tgbot.model.limits import DAY, HOUR
from tgbot.views.estimates import estimated_days
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.rules import meaning, presets_overview, summary
from tgbot.wording.text import bold, lines
from tgbot.wording.times import duration

_USUAL_PLAYERS = 4


def terms(_: Language, table: TableView, *, briefly: bool = False) -> str:
    """`briefly` is for a guest, who has no say in them, and is told the rest as the game goes."""
    # A pack that the deal had to add is no change of rules.
    rules = summary(_, table.rules.with_option("packs", table.terms.rules.packs), table.terms.rules_name)
    if briefly:
        rules = rules.replace("\n" + meaning(_, "ending", PRESETS[table.rules.preset].ending), "")
    return lines(rules, clock_line(_, table), _brisk(_) if table.terms.brisk and not table.live else "")


def clock_line(_: Language, table: TableView) -> str:
    if table.clock is None:
        return _("⏱ No clock: take your time.")
    if table.live:
        return _("⏱ Live: {time} a turn. The clock runs at night too.", time=duration(_, table.clock))
    return _("⏱ {time} a turn, not counting your night.", time=duration(_, table.clock))


def _length(_: Language, table: LobbyPage) -> str:
    """The pace model knows only slow games, between people who are far apart."""
    people = sum(not seat.computer for seat in table.seats)
    if table.live or table.is_close_together or people < len(table.seats):
        return ""
    people += sum(guest.state == "invited" for guest in table.lobby.awaited)
    players = ceil(people / tables_for(people)) if people >= MIN_SEATS else _USUAL_PLAYERS
    usual, brisk = (_about(_, estimated_days(table.rules, players, on)) for on in (False, True))
    if table.terms.brisk or usual == brisk:
        return _("📅 About {time} for {n} players far apart.", time=brisk, n=players)
    return _(
        "📅 About {time} for {n} players far apart; {brisk} with Brisk.", time=usual, n=players, brisk=brisk
    )


def submenu_text(_: Language, table: LobbyPage) -> str:
    match table.submenu:
        case "rules":
            return presets_overview(_)
        case "more":
            brisk = "" if table.live or table.terms.brisk else _("Brisk: I make routine moves for sleepers.")
            return lines(
                "" if table.terms.short else _("Short game: no cards to draw."), brisk, _length(_, table)
            )
        case "self_deal":
            hours = _("Times are in the host's time zone.") if table.hosts_zone and table.home.has_log else ""
            return lines(bold(_("When shall I deal?")), hours)
        case "cancel":
            return bold(_("Cancel this game for everyone?"))
        case "remove":
            return _("Who should give up their seat?")
    return ""


def _about(_: Language, days: float) -> str:
    unit = DAY if days >= 0.8 else HOUR
    return duration(_, max(round(days * DAY / unit), 1) * unit)


def _brisk(_: Language) -> str:
    return _("⚡ Brisk: while you sleep I make your routine moves, unless you have switched Play for me off.")
