"""The Bot API calls that the bot makes."""

from typing import Any

from telegram import Bot, InputFile
from telegram.error import TelegramError

from tgbot.chat.client.http import AiohttpRequest
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.monitoring import metrics
from tgbot.settings import Settings

_NO_PREVIEW = {"is_disabled": True}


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
        metrics.API_CALLS.labels(method).inc()
        try:
            return await self._post(method, parameters)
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

    async def upload(self, chat: int, thread: int | None, name: str, content: bytes, caption: str) -> None:
        method, field = ("sendPhoto", "photo") if name.endswith(".png") else ("sendDocument", "document")
        await self.call(
            method,
            chat_id=chat,
            message_thread_id=thread,
            caption=caption or None,
            parse_mode="HTML",
            disable_notification=True,
            **{field: InputFile(content, name)},
        )

    async def is_admin(self, chat: int, user: int) -> bool:
        # Unlike getChatMember, this works for a bot with no rights.
        admins = await self.call("getChatAdministrators", chat_id=chat)
        return any(admin["user"]["id"] == user for admin in admins)


def _body(screen: Screen) -> dict[str, Any]:
    markup = _markup(screen.keyboard) if screen.keyboard else None
    return {
        "text": screen.text,
        "parse_mode": "HTML",
        "link_preview_options": _NO_PREVIEW,
        "reply_markup": markup,
    }


def _markup(keyboard: Keyboard) -> dict[str, Any]:
    return {"inline_keyboard": [[_button(button) for button in row] for row in keyboard]}


def _button(button: Button) -> dict[str, str]:
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.text, **action, **({"style": button.style} if button.style else {})}
