"""The Bot API methods about who is in a chat."""

import regex

from ..model.directory import Directory
from ..model.groups import Group
from ..model.members import Member
from ..protocol.formatting import utf16_length
from ..protocol.wire import Json, Params, bad_request, present

_MAX_TAG_LENGTH = 16
_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")
_ALWAYS_IN_A_CHAT: Json = {
    "accent_color_id": 0,
    "max_reaction_count": 11,
    "accepted_gift_types": dict.fromkeys(_GIFTS, False),
}
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]")


class Membership:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._world = directory.world

    def get_chat(self, params: Params) -> Json:
        """`pinned_message` is the pinned one that was sent last."""
        chat = self._directory.chat_for(params)
        pinned = chat.pinned[-1].to_json(nested=True) if chat.pinned else None
        return chat.to_json() | present(pinned_message=pinned, **_ALWAYS_IN_A_CHAT)

    def get_chat_member(self, params: Params) -> Json:
        chat = self._directory.chat_for(params)
        if not (user := self._world.user(params.integer("user_id"))):
            raise bad_request("user not found")
        if isinstance(chat, Group) and not chat.bot_is_admin and user is not self._world.bot:
            if chat.hides_members:
                raise bad_request("CHAT_ADMIN_REQUIRED")
            if chat.members_seem_left and chat.member(user["id"]).status == "member":
                return Member().to_json(user)
        return chat.member_json(user)

    def get_chat_administrators(self, params: Params) -> list[Json]:
        group = self._group(params, "there are no administrators in the private chat")
        users = [*(person.user for person in group.members), self._world.bot]
        admins = [group.member_json(user) for user in users if group.is_admin(user["id"])]
        return [admin for admin in admins if not admin["is_anonymous"]]

    def set_chat_member_tag(self, params: Params) -> bool:
        group = self._group(params, "method is available only for groups and supergroups")
        person, tag = self._world.accounts.get(params.integer("user_id") or 0), params.text("tag").strip()
        if not person:
            raise bad_request("user not found")
        if not group.bot_may("can_manage_tags"):
            raise bad_request("CHAT_ADMIN_REQUIRED")
        if not group.has(person.id):
            raise bad_request("USER_NOT_PARTICIPANT")
        if group.is_admin(person.id):
            raise bad_request("user is an administrator of the chat")
        if utf16_length(tag) > _MAX_TAG_LENGTH:
            raise bad_request("TAG_INVALID")
        if _EMOJI.search(tag):
            raise bad_request("TAG_EMOJI_NOT_ALLOWED")
        group.set_tag(person, tag, self._world.bot)
        return True

    def leave_chat(self, params: Params) -> bool:
        group = self._group(params, "chat member status can't be changed in private chats")
        group.dismiss(self._world.bot, self._world.bot)
        return True

    def _group(self, params: Params, otherwise: str) -> Group:
        chat = self._directory.chat_for(params)
        if not isinstance(chat, Group):
            raise bad_request(otherwise)
        return chat
