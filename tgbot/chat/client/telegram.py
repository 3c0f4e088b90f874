"""The Bot API calls that the bot makes."""

from collections.abc import Sequence
from typing import Any

from telegram import Bot, InputFile, InputMediaPhoto
from telegram.error import BadRequest, EndPointNotFound, Forbidden, InvalidToken, TelegramError

from tgbot.chat.client.http import WHOLE_BODY, AiohttpRequest
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.monitoring import metrics
from tgbot.settings import Settings

_NO_PREVIEW = {"is_disabled": True}
_UPLOADS = frozenset({"sendPhoto", "sendDocument", "editMessageMedia"})


class Telegram(Bot):
    """The library's bot, with calls that take and return plain data.

    Building the library's objects for each keyboard, and again for each reply, is most of a call's cost.
    """

    __slots__ = ()

    @classmethod
    def at(cls, settings: Settings) -> "Telegram":
        request = AiohttpRequest()
        return cls(
            settings.bot_token, f"{settings.bot_api_url}/bot", request=request, get_updates_request=request
        )

    async def call(self, method: str, /, **parameters: Any) -> Any:
        metrics.series(metrics.API_CALLS, method).inc()
        if method not in _UPLOADS:
            parameters = {WHOLE_BODY: {name: each for name, each in parameters.items() if each is not None}}
        try:
            # The library drops the underscore. Without it, every call would warn of a typed method.
            return await self.do_api_request(f"{method}_", parameters)
        except EndPointNotFound:
            # The library's guess at a 401 or 404. Our methods exist, so the token has been revoked.
            metrics.API_ERRORS.labels(method, InvalidToken.__name__).inc()
            raise InvalidToken from None
        except TelegramError as error:
            metrics.API_ERRORS.labels(method, type(error).__name__).inc()
            raise

    async def show(self, chat: int, screen: Screen, *, thread: int | None = None, ring: bool = False) -> int:
        sent = await self.call(
            "sendMessage",
            chat_id=chat,
            message_thread_id=thread,
            disable_notification=not ring,
            **_body(screen),
        )
        return int(sent["message_id"])

    async def replace(self, chat: int, message: int, screen: Screen) -> None:
        await self.call("editMessageText", chat_id=chat, message_id=message, **_body(screen))

    async def upload(self, chat: int, thread: int | None, name: str, content: bytes, caption: str) -> int:
        method, field = ("sendPhoto", "photo") if name.endswith(".png") else ("sendDocument", "document")
        sent = await self.call(
            method,
            chat_id=chat,
            message_thread_id=thread,
            caption=caption or None,
            parse_mode="HTML",
            disable_notification=True,
            **{field: InputFile(content, name)},
        )
        return int(sent["message_id"])

    async def show_picture(
        self, chat: int, png: bytes, screen: Screen, *, thread: int | None = None, ring: bool = False
    ) -> int:
        sent = await self.call(
            "sendPhoto",
            chat_id=chat,
            message_thread_id=thread,
            photo=InputFile(png, "picture.png"),
            disable_notification=not ring,
            **_caption(screen),
        )
        return int(sent["message_id"])

    async def replace_picture(self, chat: int, message: int, png: bytes, screen: Screen) -> None:
        media = InputMediaPhoto(png, screen.text or None, "HTML", filename="picture.png")
        await self.call(
            "editMessageMedia",
            chat_id=chat,
            message_id=message,
            media=media,
            reply_markup=_markup(screen.keyboard),
        )

    async def replace_caption(self, chat: int, message: int, screen: Screen) -> None:
        await self.call("editMessageCaption", chat_id=chat, message_id=message, **_caption(screen))

    async def delete(self, chat: int, messages: Sequence[int]) -> None:
        """At most 100. Those that have gone already are skipped."""
        await self.call("deleteMessages", chat_id=chat, message_ids=list(messages))

    async def is_admin(self, chat: int, user: int) -> bool:
        """The list is all that a bot with no rights can count on, but it may leave out anonymous admins."""
        admins = await self._unless_refused("getChatAdministrators", chat_id=chat)
        if admins is None:
            return False
        if any(admin["user"]["id"] == user for admin in admins):
            return True
        member = await self._unless_refused("getChatMember", chat_id=chat, user_id=user)
        return member is not None and member["status"] in ("creator", "administrator")

    async def is_member(self, chat: int, user: int) -> bool:
        """True unless Telegram says otherwise: a group may hide its members from the bot."""
        try:
            member = await self.call("getChatMember", chat_id=chat, user_id=user)
        except TelegramError:
            return True
        return member["status"] not in ("left", "kicked") and member.get("is_member") is not False

    async def _unless_refused(self, method: str, **parameters: Any) -> Any:
        try:
            return await self.call(method, **parameters)
        except (BadRequest, Forbidden):
            return None


def _body(screen: Screen) -> dict[str, Any]:
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": _NO_PREVIEW,
        "reply_markup": _markup(screen.keyboard),
    }


def _caption(screen: Screen) -> dict[str, Any]:
    return {"caption": screen.text or None, "parse_mode": "HTML", "reply_markup": _markup(screen.keyboard)}


def _markup(keyboard: Keyboard) -> dict[str, Any] | None:
    return (
        {"inline_keyboard": [[_button(button) for button in row] for row in keyboard]} if keyboard else None
    )


def _button(button: Button) -> dict[str, str]:
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.text, **action, **({"style": button.style} if button.style else {})}
