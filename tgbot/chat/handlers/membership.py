"""What Telegram reports about a chat: the bot added or blocked, a member gone, a group upgraded."""

from collections.abc import Callable
from functools import partial

from telegram import Chat, ChatMember, ChatMemberUpdated, Message

from tgbot.actions.people import arrival, groups
from tgbot.actions.timers import when_due
from tgbot.chat.handlers.request import NOT_SERVED, Origin, turn_away
from tgbot.chat.screens.lobby.welcome import group_welcome
from tgbot.chat.state.groups import NewGroup, catch_up, hold_news, is_due_a_welcome, set_may_pin
from tgbot.chat.state.queued import Reply, send
from tgbot.model.group import Group
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.wording.language import ENGLISH, language

Effect = Callable[[UnitOfWork], None]

UPGRADE_NEWS_WITHIN = 2  # seconds
_RIGHTS_KEPT_FOR = 60  # in a chat that may turn out to be a known group after its upgrade


def is_in_chat(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)


def may_pin(update: ChatMemberUpdated) -> bool:
    return bool(getattr(update.new_chat_member, "can_pin_messages", False))


def of_the_bot(update: ChatMemberUpdated) -> Effect:
    chat = update.chat.id
    if chat > 0:
        return partial(arrival.set_reachable, user=chat, reachable=is_in_chat(update.new_chat_member))
    return partial(_rights_changed, chat, may_pin(update))


def _rights_changed(chat: int, may_pin: bool, work: UnitOfWork) -> None:
    if work.get(NewGroup, chat) or not work.group(chat):
        hold_news(
            work, NewGroup(chat, "", ENGLISH, False, may_pin, work.now + _RIGHTS_KEPT_FOR, is_added=False)
        )
    _in_group(chat, catch_up, partial(set_may_pin, may_pin=may_pin))(work)


def of_a_member(update: ChatMemberUpdated) -> Effect:
    member = update.new_chat_member
    effect = groups.member_returned if is_in_chat(member) else groups.member_left
    return _in_group(update.chat.id, partial(effect, user=member.user.id))


def of_a_message(message: Message) -> Effect | None:
    chat = message.chat.id
    if message.migrate_to_chat_id:
        return partial(groups.migrate, old_id=chat, new_id=message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return partial(groups.migrate, old_id=message.migrate_from_chat_id, new_id=chat)
    if message.left_chat_member:
        return _in_group(chat, partial(groups.member_left, user=message.left_chat_member.id))
    if message.new_chat_members:
        return _in_group(
            chat, *(partial(groups.member_returned, user=u.id) for u in message.new_chat_members)
        )
    if message.new_chat_title:
        return _in_group(chat, partial(groups.restyle, title=message.new_chat_title))
    return _in_group(chat, catch_up) if message.forum_topic_reopened else None


def _in_group(chat: int, *effects: Callable[[UnitOfWork, Group], None]) -> Effect:
    def affect(work: UnitOfWork) -> None:
        if group := work.group(chat):
            for effect in effects:
                effect(work, group)

    return affect


def added(update: ChatMemberUpdated, is_served: Callable[[UnitOfWork, int], bool], work: UnitOfWork) -> None:
    chat, title = update.chat.id, update.chat.title or ""
    adder = work.player(update.from_user.id)
    speaks = adder.profile.language if adder else update.from_user.language_code or ENGLISH
    new = NewGroup(
        chat, title, speaks, is_served(work, chat), may_pin(update), work.now + UPGRADE_NEWS_WITHIN
    )
    if update.chat.type != Chat.SUPERGROUP or work.group(chat):
        _greet(work, new)
    else:
        hold_news(work, new)


@when_due(NewGroup)
def _greet_unless_upgraded(work: UnitOfWork, new: NewGroup) -> None:
    if work.now + 0.001 < new.greet_at:
        return
    work.delete(new)
    if new.is_added and not ((group := work.group(new.id)) and group.former_id):
        _greet(work, new)


def _greet(work: UnitOfWork, new: NewGroup) -> None:
    if not new.is_allowed:
        turn_away(Origin(new.id, new.title, None, None), NOT_SERVED, work, new.language)
        return
    group = groups.meet(work, new.id, new.title, new.language)
    catch_up(work, group)
    set_may_pin(work, group, new.may_pin)
    if is_due_a_welcome(work, group):
        send(work, Reply(group_welcome(language(group.style.language), group.style.game), chat=group.id))
