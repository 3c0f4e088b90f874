"""The lobby: one message, edited in place until the deal."""

from html import escape
from math import ceil

from core.rules import MAX_SEATS, MIN_SEATS
from tgbot.actions.lobby.dealing import CALLED_BEFORE
from tgbot.actions.lobby.opening import tables_for
from tgbot.actions.timing.awake import night_until
from tgbot.chat.buttons.lobby import NewGame
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.lobby.keyboard import (
    LobbyPage,
    group_keyboard,
    offers_deal_in_private,
    private_keyboard,
    table_link,
)
from tgbot.chat.screens.lobby.terms import submenu_text, terms
from tgbot.model.lobby import Guest
from tgbot.names import tell_apart
from tgbot.wording.labels import Labels, game_name
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import moment


def lobby_screen(table: LobbyPage, bot: str) -> Screen:
    """In the group."""
    labels = Labels(table)
    _ = labels.language
    name = game_name(table.style.game)
    heading = bold(_("{game}, table {number}", game=name, number=table.number) if table.number else name)
    if table.game:
        players = _("Dealt in: {names}", names=", ".join(labels.names))
        where = _("Your cards are in your private chat with @{bot}.", bot=bot)
        return Screen(paragraphs(lines(heading, players), terms(_, table), where))
    if table.stage != "lobby":
        return Screen(
            lines(heading, _("This table closed before the deal.")), [[Button(_("New game"), NewGame().data)]]
        )
    text = _body(labels, table, _("{game}: who is in?", game=heading), sets_up=True)
    return Screen(text, group_keyboard(labels, table, bot))


def private_lobby_screen(table: LobbyPage, guest: Guest, bot: str) -> Screen:
    """For someone who is seated. A group's table is set up in the group, and any other by its host."""
    labels = Labels(table)
    _, by_invitation = labels.language, table.home.is_by_invitation
    name = bold(game_name(table.style.game) if by_invitation else labels.title)
    if table.roll_call == "made":
        heading = _("{game}: we are about to start", game=name)
    elif guest.occasion == "deal" and len(table.seats) >= MIN_SEATS:
        heading = _("{game}: the cards are still to be dealt", game=name)
    else:
        heading = _("{game}: who is in?", game=name)
    sets_up = by_invitation and any(seat.host and seat.user == guest.user for seat in table.seats)
    link = _("Send this link to a friend: {link}", link=table_link(table, bot))
    text = paragraphs(
        _body(labels, table, heading, sets_up),
        link if sets_up and not table.submenu and len(table.seats) < MAX_SEATS else "",
    )
    return Screen(text, private_keyboard(labels, table, bot, sets_up))


def _body(labels: Labels, table: LobbyPage, heading: str, sets_up: bool) -> str:
    _ = labels.language
    about_choices = submenu_text(_, table) if sets_up else ""
    usual = "" if about_choices else _who_deals(_, table)
    return paragraphs(
        lines(heading, *_seats(labels, table), *_awaited(_, table)),
        terms(_, table, briefly=not sets_up),
        lines(_tables_and_cards(_, table), _missing(labels, table), _next_call(labels, table) or usual),
        about_choices,
    )


def _seats(labels: Labels, table: LobbyPage) -> list[str]:
    _ = labels.language
    return [
        f"{number}. {name}"
        + (" · " + _("host") if seat.host else "")
        + ("" if seat.reachable else " ⏳")
        + (" ✋" if table.roll_call == "made" and seat.user and seat.user not in table.not_here else "")
        for number, (name, seat) in enumerate(zip(labels.names, table.seats, strict=True), 1)
    ]


def _awaited(_: Language, table: LobbyPage) -> list[str]:
    invited, declined = _awaited_names(table, invited=True), _awaited_names(table, invited=False)
    missed = escape(", ".join(tell_apart(table.not_invited)), quote=False)
    return [
        missed and _("I could not invite {names}.", names=missed),
        invited and _("Invited: {names}", names=invited),
        declined and _("Not now: {names}", names=declined),
    ]


def _awaited_names(table: LobbyPage, invited: bool) -> str:
    """Of those who are still to answer, or else of those who will not play."""
    absent = [guest for guest in table.lobby.awaited if guest.state != "joined"]
    named = zip(absent, tell_apart([(guest.first, guest.last) for guest in absent]), strict=True)
    return escape(
        ", ".join(name for guest, name in named if (guest.state == "invited") == invited), quote=False
    )


def _tables_and_cards(_: Language, table: LobbyPage) -> str:
    present = sum(seat.reachable for seat in table.seats)
    tables = tables_for(present)
    players = ceil(present / tables)
    dealt = table.rules.enough_for(players)
    sizes = " + ".join(str(len(range(first, present, tables))) for first in range(tables))
    split = _("I will deal at {n} tables: {sizes} players.", n=tables, sizes=sizes) if tables > 1 else ""
    if dealt.packs != table.rules.packs:
        more = _(
            "{players} players need more cards: I will deal from {n} packs.", players=players, n=dealt.packs
        )
        return lines(split, more)
    if dealt.jokers != table.rules.jokers:
        return lines(split, _("{players} players need more cards: I will add the jokers.", players=players))
    return split


def _missing(labels: Labels, table: LobbyPage) -> str:
    _ = labels.language
    names = labels.list_of([index for index, seat in enumerate(table.seats) if not seat.reachable])
    if names and table.submenu == "deal":
        return bold(_("⏳ I cannot send cards to {names} yet. Deal without them?", names=names))
    return names and _("⏳ {names}: press Start in my private chat, or I cannot deal you in.", names=names)


def _roll_call(_: Language, table: LobbyPage) -> str:
    start, profile = table.lobby.deal_at or table.now, table.seat.profile if table.seat else None
    time = moment(_, start, table.now, profile.zone if profile else None)
    if table.roll_call == "to_come":
        if profile and night_until(profile, start - CALLED_BEFORE):
            return _(
                "🕗 Starts at {time}, in your quiet hours, so I will not call you. Come by then.", time=time
            )
        return _("🕗 Starts at {time}. I will call you just before.", time=time)
    return lines(
        _("🕗 From {time} I deal to those who are here ✋, as soon as there are two.", time=time),
        "" if table.seat else _("Tap Join if you are here."),
    )


def _next_call(labels: Labels, table: LobbyPage) -> str:
    _ = labels.language
    lobby = table.lobby
    if table.submenu == "deal" and lobby.holds_seats:
        return bold(
            _("{names}: no answer yet. Deal without them?", names=_awaited_names(table, invited=True))
        )
    if table.submenu == "deal" and table.not_here:
        absent = labels.list_of(
            [index for index, seat in enumerate(table.seats) if seat.user in table.not_here]
        )
        return bold(_("{names}: no answer yet. Deal without them?", names=absent))
    if table.roll_call:
        return _roll_call(_, table)
    if lobby.deal_at and lobby.deal_at > table.now:
        time = moment(_, lobby.deal_at, table.now, table.seat.profile.zone if table.seat else None)
        if lobby.awaited and all(guest.state in ("invited", "joined") for guest in lobby.awaited):
            return _("I will deal when everyone invited has joined, or at {time} if two are in.", time=time)
        return _("I will deal at {time}, if at least two are in.", time=time)
    if lobby.deal_at or lobby.deal_with:
        return _("I will deal as soon as {n} players are in.", n=lobby.deal_with or MIN_SEATS)
    if lobby.awaited and all(guest.state in ("invited", "joined") for guest in lobby.awaited):
        return _("I will deal as soon as everyone invited has joined.")
    return ""


def _who_deals(_: Language, table: LobbyPage) -> str:
    if len(table.seats) < MIN_SEATS:
        return _("Waiting for players: {least} to {most} can play.", least=MIN_SEATS, most=MAX_SEATS)
    if table.seat and not offers_deal_in_private(table):
        return _("Others are still to answer. /deal starts without them.")
    is_ready = all(seat.reachable for seat in table.seats)
    return _("Any player can deal when everyone is in.") if is_ready else ""
