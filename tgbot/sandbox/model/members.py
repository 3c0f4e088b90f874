"""A user's standing in a group, and how the Bot API describes it."""

from dataclasses import dataclass
from typing import Literal

from ..protocol.wire import Json, present

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

USUAL_ADMIN_RIGHTS = frozenset(
    f"can_{right}"
    for right in (
        *("manage_chat", "delete_messages", "manage_video_chats", "restrict_members", "promote_members"),
        *("change_info", "invite_users", "post_stories", "edit_stories", "delete_stories"),
    )
)
ADMIN_RIGHTS = USUAL_ADMIN_RIGHTS | {"can_pin_messages", "can_manage_tags", "can_manage_topics"}
_MEMBER_RIGHTS = (
    *("send_messages", "send_audios", "send_documents", "send_photos", "send_videos", "send_video_notes"),
    *("send_voice_notes", "send_polls", "send_other_messages", "add_web_page_previews", "react_to_messages"),
    *("edit_tag", "change_info", "invite_users", "pin_messages", "manage_topics"),
)


@dataclass(frozen=True, slots=True)
class Member:
    status: Status = "left"
    rights: frozenset[str] = frozenset()
    anonymous: bool = False
    tag: str = ""

    @property
    def is_present(self) -> bool:
        return self.status not in ("left", "kicked")

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    def to_json(self, user: Json) -> Json:
        result = present(status=self.status, user=user, tag=self.tag or None)
        if self.is_admin:
            result["is_anonymous"] = self.anonymous
        if self.status == "administrator":
            result["can_be_edited"] = False
            result |= {right: right in self.rights for right in sorted(ADMIN_RIGHTS)}
        if self.status == "restricted":
            result |= {"is_member": True} | {f"can_{right}": False for right in _MEMBER_RIGHTS}
        if self.status in ("restricted", "kicked"):
            result["until_date"] = 0
        return result
