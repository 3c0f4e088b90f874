"""Messages and questions for those who are not at a table yet, or no longer."""

from collections.abc import Collection, Sequence
from html import escape

from tgbot.actions.lobby.joining import Wishes
from tgbot.chat.buttons.lobby import (
    ChooseInvitations,
    Decline,
    Join,
    NewGame,
    NewGameBeside,
    NewGameWith,
    StopInvitations,
)
from tgbot.chat.buttons.people import ChangeSettings
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Screen, choice
from tgbot.chat.screens.lobby.keyboard import press_start_button
from tgbot.chat.screens.lobby.terms import terms
from tgbot.model.invitations import FRIENDS, Wanted
from tgbot.model.lobby import Guest
from tgbot.model.player import Profile
from tgbot.names import tell_apart
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, group_name
from tgbot.wording.language import N_, Language
from tgbot.wording.story import cancellation
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import duration, moment, plain_moment

_WANTED: dict[Wanted, str] = {
    "all": N_("🔔 {name}: every new game"),
    "recent": N_("🎲 {name}: while I play"),
    "rematches": N_("🔁 {name}: rematches"),
    "none": N_("🔕 {name}: none"),
}


def invitation_screen(_: Language, table: TableView, guest: Guest, profile: Profile) -> Screen:
    """It names no players but the host, or every Join would mean an edit for everyone invited."""
    labels = Labels(table, _)
    host = next((name for name, seat in zip(labels.names, table.seats, strict=True) if seat.host), "")
    if table.home.is_by_invitation:
        heading = N_("{name} wants a rematch") if guest.awaited_as else N_("{name} invites you to a game")
    else:
        heading = N_("A rematch in {table}") if guest.awaited_as else N_("A new game in {table}")
    title = bold(_(heading, name=host, table=labels.title))
    join = Button(_("Join"), Join(table.id).data, "primary")
    if guest.state == "declined":
        # Not now stays where it was, so that a second tap does not land on Join.
        answers = [join, choice(_("Not now"), Decline(table.id).data, chosen=True)]
        return Screen(lines(title, _("You can still join until the deal.")), [answers])
    keyboard = [
        [join, Button(_("Not now"), Decline(table.id).data)],
        [Button(_("Stop these invitations"), StopInvitations(table.id).data)],
    ]
    start, zone = table.lobby.deal_at or 0, profile.zone
    when = _("🕗 Starts at {time}.", time=moment(_, start, table.now, zone)) if start > table.now else ""
    return Screen(paragraphs(lines(title, when), terms(_, table, briefly=True)), keyboard)


def closed_screen(_: Language, table: TableView, hears_of_the_next: bool) -> Screen:
    """What is left of a guest's message when the lobby is no more."""
    if table.game:
        text = _("This game was dealt without you.")
    elif table.cancelled_by is not None:
        text = cancellation(Labels(table, _), table, None)
    else:
        text = _("This table closed before the deal.")
    if table.home.is_by_invitation:
        following = _("/new opens a table of your own.")
    elif hears_of_the_next:
        following = _("I will tell you of the next one.")
    else:
        following = _("To hear of every new game there, see Invitations in /settings.")
    return _titled(_, table, f"{text} {following}")


def parting_screen(_: Language, table: TableView, guest: Guest | None) -> Screen:
    """For someone who no longer follows a lobby that is still open."""
    if guest and guest.state == "removed":
        return _titled(_, table, _("You were removed from this table."))
    if guest and guest.state in ("invited", "declined"):
        return _titled(_, table, _("I have stopped these invitations. /settings brings them back."))
    return _titled(_, table, _("You have left this table."))


def _titled(_: Language, table: TableView, text: str) -> Screen:
    return Screen(lines("" if table.home.is_by_invitation else bold(Labels(table, _).title), text))


def press_start_screen(_: Language, user: int, profile: Profile, bot: str) -> Screen:
    text = _(
        "{name}, press Start in my private chat, so that I can send you your cards.",
        name=_mention(user, profile),
    )
    return Screen(text, [[press_start_button(_, bot)]])


def left_out_screen(_: Language, user: int, profile: Profile, bot: str) -> Screen:
    return Screen(
        _(
            "{names}: I could not deal you in. Open @{bot} and press Start for next time.",
            names=_mention(user, profile),
            bot=bot,
        )
    )


def too_late_screen(_: Language, chat: int, title: str) -> Screen:
    text = _(
        "The cards in {group} were dealt before you pressed Start, so you missed that game. "
        "From now on I can deal you in.",
        group=bold(escape(group_name(_, title), quote=False)),
    )
    return Screen(text, [[Button(_("🔔 Tell me of the next game"), ChooseInvitations(chat, "all").data)]])


def no_seat_screen(_: Language, reason: str) -> Screen:
    """The answer to a link that seats nobody."""
    return Screen(escape(reason, quote=False), [[Button(_("Open a new table"), NewGame().data, "primary")]])


def invitations_screen(_: Language, groups: Sequence[tuple[int, str, Wanted]], friends: Wanted) -> Screen:
    """Each group is given by its id, its title and what is wanted from it."""

    def button(chat: int, name: str, wanted: Wanted, following: Wanted) -> list[Button]:
        return [Button(_(_WANTED[wanted], name=name), ChooseInvitations(chat, following).data)]

    after: dict[Wanted, Wanted] = {"rematches": "recent", "recent": "all", "all": "none", "none": "rematches"}
    keyboard = [
        *(button(chat, group_name(_, title), wanted, after[wanted]) for chat, title, wanted in groups),
        button(FRIENDS, _("Tables by link"), friends, "rematches" if friends == "none" else "none"),
        [Button(_("‹ Back"), ChangeSettings("main", "").data)],
    ]
    text = _(
        "Tap to change what I invite you to. "
        "An invitation waits until your quiet hours or days away are over, "
        "and rings at most once a day for each group."
    )
    recent = _("“While I play” is every new game, for a month after your last one there.") if groups else ""
    return Screen(lines(bold(_("🔔 Invitations")), text, recent), keyboard)


def pace_question(
    _: Language, rules_key: str, readings: Sequence[Wishes], now: float, zone: str | None
) -> Screen:
    """What was typed may be one of several clocks, or times."""

    def button(wishes: Wishes) -> Button:
        clock, start = wishes.clocks[0] or 0, int(wishes.start or 0)
        label = (
            f"🕗 {plain_moment(_, start, now, zone)}"
            if start
            else _("{time} a turn", time=duration(_, clock))
        )
        return Button(label, NewGameWith(rules_key, clock, wishes.brisk, wishes.short, start).data)

    return Screen(_("Which did you mean?"), [[button(each)] for each in readings])


def playing_already_question(table: TableView, paces: Collection[bool]) -> Screen:
    """`paces` are those that they have room for, as whether each is live."""
    labels = Labels(table)
    _ = labels.language
    keyboard = [[Button(_("Back to the game"), OpenGame(table.id).data, "primary")]]
    if table.live in paces:
        keyboard.append([Button(_("Open another table"), NewGameBeside(table.id, True).data)])
    if (not table.live) in paces:
        other = _("Open a slow game beside it") if table.live else _("Open a live game beside it")
        keyboard.append([Button(other, NewGameBeside(table.id).data)])
    return Screen(_("You are already playing in {table}.", table=bold(labels.title)), keyboard)


def _mention(user: int, profile: Profile) -> str:
    (name,) = tell_apart([(profile.first, profile.last)])
    return f'<a href="tg://user?id={user}">{escape(name, quote=False)}</a>'
