"""Who is served, and what the others are told."""

from tgbot.actions.operator import operator_id
from tgbot.chat.handlers.request import Answer, Origin
from tgbot.model.messages.outgoing import Reply
from tgbot.model.screen import Screen
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.settings import Settings
from tgbot.wording.language import ENGLISH, N_, language

NOT_SERVED = N_("Sorry, this bot is private. It plays only in the groups that its owner has chosen.")


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._allowed, self._operator = settings.allowed_chats, settings.operator_id

    def admits(self, work: UnitOfWork, origin: Origin) -> bool:
        if not self._allowed or origin.chat in self._allowed or origin.chat == self._operator:
            return True
        chats = [origin.chat]
        if origin.in_private:
            player = work.player(origin.chat)
            chats = [*player.groups, *([player.grant.chat] if player.grant else [])] if player else []
        if any({group.id, group.former_id} & self._allowed for group in work.groups(chats)):
            return True
        return origin.in_private and origin.chat == operator_id(work, self._operator)


def turn_away(origin: Origin, text: str, work: UnitOfWork, speaks: str = ENGLISH) -> Answer:
    """Without reading or storing anything about the sender."""
    line = language((origin.sender and origin.sender.language) or speaks)(text)
    if text == NOT_SERVED and not origin.in_private:
        line += f" ({origin.chat})"  # what the owner has to add to ALLOWED_CHATS
    if origin.tapped is None:
        work.send(Reply(Screen(line), chat=origin.chat, thread=origin.thread))
    return Answer(line, show_alert=True)
