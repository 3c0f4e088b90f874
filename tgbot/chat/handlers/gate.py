"""Who is served."""

from tgbot.chat.handlers.request import Origin
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.settings import Settings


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
        return any({group.id, group.former_id} & self._allowed for group in work.groups(chats))
