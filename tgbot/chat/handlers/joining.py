"""The bot has been added to a group: it says hello, or that it is private."""

from telegram import Chat, ChatMemberUpdated

from tgbot.actions.people import groups
from tgbot.actions.play import board
from tgbot.actions.timers import when_due
from tgbot.chat.handlers.gate import NOT_SERVED, Gate, turn_away
from tgbot.chat.handlers.membership import may_pin
from tgbot.chat.handlers.request import Origin
from tgbot.chat.screens.lobby.welcome import group_welcome
from tgbot.model.limits import MINUTE
from tgbot.model.messages.outgoing import Reply
from tgbot.model.new_group import NewGroup
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.wording.language import ENGLISH, language

UPGRADE_NEWS_WITHIN = 2  # seconds


def added(update: ChatMemberUpdated, gate: Gate, work: UnitOfWork) -> None:
    chat, title = update.chat.id, update.chat.title or ""
    adder = work.player(update.from_user.id)
    speaks = adder.profile.language if adder else update.from_user.language_code or ENGLISH
    is_allowed = gate.admits(work, Origin(chat, title, None, None))
    new = NewGroup(chat, title, speaks, is_allowed, may_pin(update), work.now + UPGRADE_NEWS_WITHIN)
    if update.chat.type != Chat.SUPERGROUP or work.group(chat):
        _greet(work, new)
    elif work.get(NewGroup, chat) is None:
        work.add(new)


@when_due(NewGroup)
def _greet_unless_upgraded(work: UnitOfWork, new: NewGroup) -> None:
    if work.now + 0.001 < new.greet_at:
        return
    work.delete(new)
    if not ((group := work.group(new.id)) and group.former_id):
        _greet(work, new)


def _greet(work: UnitOfWork, new: NewGroup) -> None:
    if not new.is_allowed:
        turn_away(Origin(new.id, new.title, None, None), NOT_SERVED, work, new.language)
        return
    group = groups.meet(work, new.id, new.title, new.language)
    groups.catch_up(work, group)
    board.set_may_pin(work, group, new.may_pin)
    if work.now - group.welcomed > MINUTE:  # a link that adds the bot also sends /start
        group.welcomed = work.now
        work.send(Reply(group_welcome(language(group.style.language), group.style.game), chat=group.id))
