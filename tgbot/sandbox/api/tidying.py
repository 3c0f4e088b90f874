"""The Bot API methods that delete, pin and unpin messages."""

from ..model.chats import Chat
from ..model.directory import Directory
from ..model.messages import Message
from ..protocol.wire import Params, bad_request

_DELETABLE_SECONDS = 48 * 3600
_MAX_IDS = 100


class Tidying:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._world = directory.world

    def delete_message(self, params: Params) -> bool:
        chat = self._directory.chat_for(params)
        if not (message := chat.message(params.integer("message_id"))):
            raise bad_request("message to delete not found")
        return self._delete(chat, [message])

    def delete_messages(self, params: Params) -> bool:
        """Missing messages are skipped, but one that may not be deleted fails the whole call."""
        chat = self._directory.chat_for(params)
        ids: list[int] = params.structure("message_ids", list[int]) or []
        if not ids:
            raise bad_request("message identifiers are not specified")
        if len(ids) > _MAX_IDS:
            raise bad_request("too many message identifiers specified")
        return self._delete(chat, [message for message in map(chat.message, ids) if message])

    def pin_chat_message(self, params: Params) -> bool:
        chat = self._chat_for_pins(params)
        if not (message := chat.message(params.integer("message_id"))):
            raise bad_request("message to pin not found")
        if message.service:
            raise bad_request("service messages can't be pinned")
        if message not in chat.pinned:
            chat.add_pin(message, self._world.bot, silent=params.flag("disable_notification"))
        return True

    def unpin_chat_message(self, params: Params) -> bool:
        chat = self._chat_for_pins(params)
        message_id = params.integer("message_id")
        message = chat.message(message_id) if message_id else next(reversed(chat.pinned), None)
        if not message:
            raise bad_request("message to unpin not found")
        chat.unpin(message)
        return True

    def _delete(self, chat: Chat, messages: list[Message]) -> bool:
        for message in messages:
            is_own = message.sender is self._world.bot and not (message.service and chat.kind == "supergroup")
            permitted = is_own or chat.bot_may("can_delete_messages")
            too_old = self._world.now() - message.sent_at >= _DELETABLE_SECONDS
            if not permitted or too_old or "forum_topic_created" in (message.service or {}):
                raise bad_request("message can't be deleted")
        for message in messages:
            message.delete()
        return True

    def _chat_for_pins(self, params: Params) -> Chat:
        chat = self._directory.chat_for(params)
        if not chat.bot_may("can_pin_messages"):
            raise bad_request("not enough rights to manage pinned messages in the chat")
        return chat
