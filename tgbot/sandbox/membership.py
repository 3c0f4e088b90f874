"""The Bot API methods about who is in a chat."""

from .groups import Group
from .wire import Json, Params, bad_request
from .world import World


class Membership:
    def __init__(self, world: World) -> None:
        self._world = world

    def get_chat_member(self, params: Params) -> Json:
        chat = self._world.reach(params)
        if not (user := self._world.user(params.integer("user_id"))):
            raise bad_request("user not found")
        return chat.member_json(user)

    def get_chat_administrators(self, params: Params) -> list[Json]:
        chat = self._world.reach(params)
        if not isinstance(chat, Group):
            raise bad_request("there are no administrators in the private chat")
        users = [*(person.user for person in chat.members), self._world.bot]
        return [chat.member_json(user) for user in users if chat.is_admin(user["id"])]

    def leave_chat(self, params: Params) -> bool:
        chat = self._world.reach(params)
        if not isinstance(chat, Group):
            raise bad_request("chat member status can't be changed in private chats")
        chat.dismiss(self._world.bot, self._world.bot)
        return True
