"""Every Bot API method that the sandbox has, with the parameters that it takes.

Telegram ignores a parameter that it does not know. The sandbox refuses it, and also a real one that it does
not model, since either would let a test pass that proves nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..protocol.wire import Params, Upload, bad_request
from .intake import Intake
from .membership import Membership
from .messaging import Messaging
from .profile import Profile
from .tidying import Tidying

_SEND = "chat_id message_thread_id disable_notification protect_content reply_parameters reply_markup"
_EDIT = "chat_id message_id reply_markup"
_TEXT = "text parse_mode link_preview_options"
_CAPTION = "caption parse_mode"


@dataclass(frozen=True, slots=True)
class Method:
    handler: Callable[[Params], object]
    parameters: str = ""

    def __call__(self, params: Params) -> object:
        known = self.parameters.split()
        for name, value in params.items():
            # An upload may have any name, for `attach://` to refer to.
            if name not in known and value is not None and not isinstance(value, Upload):
                raise bad_request(f'the sandbox does not support "{name}" in this method')
        return self.handler(params)


def all_methods(
    intake: Intake, messaging: Messaging, tidying: Tidying, membership: Membership, profile: Profile
) -> dict[str, Method]:
    return {
        "getUpdates": Method(intake.get_updates, "offset limit timeout allowed_updates"),
        "setWebhook": Method(
            intake.set_webhook, "url max_connections allowed_updates drop_pending_updates secret_token"
        ),
        "deleteWebhook": Method(intake.delete_webhook, "drop_pending_updates"),
        "getWebhookInfo": Method(intake.get_webhook_info),
        "sendMessage": Method(messaging.send_message, f"{_SEND} {_TEXT}"),
        "sendPhoto": Method(messaging.send_photo, f"{_SEND} {_CAPTION} photo show_caption_above_media"),
        "sendDocument": Method(
            messaging.send_document, f"{_SEND} {_CAPTION} document disable_content_type_detection"
        ),
        "sendChatAction": Method(messaging.send_chat_action, "chat_id message_thread_id action"),
        "editMessageText": Method(messaging.edit_message_text, f"{_EDIT} {_TEXT}"),
        "editMessageCaption": Method(
            messaging.edit_message_caption, f"{_EDIT} {_CAPTION} show_caption_above_media"
        ),
        "editMessageMedia": Method(messaging.edit_message_media, f"{_EDIT} media"),
        "editMessageReplyMarkup": Method(messaging.edit_message_reply_markup, _EDIT),
        "answerCallbackQuery": Method(
            messaging.answer_callback_query, "callback_query_id text show_alert url cache_time"
        ),
        "deleteMessage": Method(tidying.delete_message, "chat_id message_id"),
        "deleteMessages": Method(tidying.delete_messages, "chat_id message_ids"),
        "pinChatMessage": Method(tidying.pin_chat_message, "chat_id message_id disable_notification"),
        "unpinChatMessage": Method(tidying.unpin_chat_message, "chat_id message_id"),
        "getChat": Method(membership.get_chat, "chat_id"),
        "getChatMember": Method(membership.get_chat_member, "chat_id user_id"),
        "getChatAdministrators": Method(membership.get_chat_administrators, "chat_id return_bots"),
        "setChatMemberTag": Method(membership.set_chat_member_tag, "chat_id user_id tag"),
        "leaveChat": Method(membership.leave_chat, "chat_id"),
        "getMe": Method(profile.get_me),
        "getChatMenuButton": Method(profile.get_chat_menu_button, "chat_id"),
        "setChatMenuButton": Method(profile.set_chat_menu_button, "chat_id menu_button"),
        "getMyCommands": Method(profile.get_my_commands, "scope language_code"),
        "setMyCommands": Method(profile.set_my_commands, "commands scope language_code"),
        "deleteMyCommands": Method(profile.delete_my_commands, "scope language_code"),
        "getMyDescription": Method(profile.get_my_description, "language_code"),
        "getMyShortDescription": Method(profile.get_my_short_description, "language_code"),
        "setMyDescription": Method(profile.set_my_description, "description language_code"),
        "setMyShortDescription": Method(profile.set_my_short_description, "short_description language_code"),
    }
