"""What Telegram reports about a chat: the bot added or blocked, a member gone, a group upgraded."""

from collections.abc import Callable
from functools import partial

from telegram import ChatMember, ChatMemberUpdated, Message

from tgbot.actions.people import groups
from tgbot.actions.play import board
from tgbot.actions.timing import absence
from tgbot.model.group import Group
from tgbot.model.new_group import NewGroup
from tgbot.model.unit_of_work import UnitOfWork

Effect = Callable[[UnitOfWork], None]


def is_in_chat(member: ChatMember) -> bool:
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED) and getattr(member, "is_member", True)


def may_pin(update: ChatMemberUpdated) -> bool:
    return bool(getattr(update.new_chat_member, "can_pin_messages", False))


def of_the_bot(update: ChatMemberUpdated) -> Effect:
    chat = update.chat.id
    if chat > 0:
        return partial(absence.set_reachable, user=chat, reachable=is_in_chat(update.new_chat_member))
    return partial(_rights_changed, chat, may_pin(update))


def _rights_changed(chat: int, may_pin: bool, work: UnitOfWork) -> None:
    if new := work.get(NewGroup, chat):  # it has not been greeted yet
        new.may_pin = may_pin
    _in_group(chat, groups.catch_up, partial(board.set_may_pin, may_pin=may_pin))(work)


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
    return _in_group(chat, groups.catch_up) if message.forum_topic_reopened else None


def _in_group(chat: int, *effects: Callable[[UnitOfWork, Group], None]) -> Effect:
    def affect(work: UnitOfWork) -> None:
        if group := work.group(chat):
            for effect in effects:
                effect(work, group)

    return affect
