"""The Bot API calls that the bot makes."""

import warnings
from collections.abc import Awaitable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

from telegram import (
    Bot,
    ChatMember,
    ChatMemberRestricted,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    TelegramObject,
    WebAppInfo,
)
from telegram.error import BadRequest, EndPointNotFound, Forbidden, InvalidToken, TelegramError

from tgbot.chat.client.http import AiohttpRequest
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.monitoring import metrics
from tgbot.settings import Settings

T = TypeVar("T")
# To a bot that is no admin, Telegram also says "left" of people whom it will not tell about.
Membership: TypeAlias = Literal["member", "banned", "left", "perhaps_left"]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_PICTURE = "picture.png"

warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")  # `fetch_updates` says why not


class Telegram(Bot):
    """The library's bot, with calls that take screens and are counted."""

    __slots__ = ("_app_url",)

    def __init__(self, settings: Settings) -> None:
        request = AiohttpRequest()
        super().__init__(
            settings.bot_token, f"{settings.bot_api_url}/bot", request=request, get_updates_request=request
        )
        self._app_url = settings.app_url

    async def call(self, method: str, /, **parameters: Any) -> Any:
        """The library's method of this name. An object comes back as a dictionary."""
        result = await self._run(method, **parameters)
        return result.to_dict() if isinstance(result, TelegramObject) else result

    async def fetch_updates(self, offset: int | None, wait: int, kinds: Sequence[str]) -> Any:
        """As JSON, since they are stored before they are parsed: one bad update must not hold up a batch."""
        parameters = {"offset": offset, "timeout": wait, "allowed_updates": kinds}
        try:
            return await _counted("getUpdates", self.do_api_request("getUpdates", parameters))
        except EndPointNotFound:  # the library's guess at a 401 or 404
            raise InvalidToken from None

    async def show(self, chat: int, screen: Screen, *, thread: int | None = None, ring: bool = False) -> int:
        return await self._send("sendMessage", chat, thread, ring, **self._body(chat, screen))

    async def show_picture(
        self, chat: int, png: bytes, screen: Screen, *, thread: int | None = None, ring: bool = False
    ) -> int:
        return await self._send(
            "sendPhoto", chat, thread, ring, photo=png, filename=_PICTURE, **self._caption(chat, screen)
        )

    async def upload(self, chat: int, thread: int | None, name: str, content: bytes, caption: str) -> int:
        method, field = ("sendPhoto", "photo") if name.endswith(".png") else ("sendDocument", "document")
        file = {field: content, "filename": name}
        return await self._send(method, chat, thread, False, **file, **self._caption(chat, Screen(caption)))

    async def replace(self, chat: int, message: int, screen: Screen) -> None:
        await self._run("editMessageText", chat_id=chat, message_id=message, **self._body(chat, screen))

    async def replace_picture(self, chat: int, message: int, png: bytes, screen: Screen) -> None:
        media = InputMediaPhoto(png, screen.text or None, "HTML", filename=_PICTURE)
        markup = self._markup(chat, screen.keyboard)
        await self._run(
            "editMessageMedia", chat_id=chat, message_id=message, media=media, reply_markup=markup
        )

    async def replace_caption(self, chat: int, message: int, screen: Screen) -> None:
        await self._run("editMessageCaption", chat_id=chat, message_id=message, **self._caption(chat, screen))

    async def delete(self, chat: int, messages: Sequence[int]) -> None:
        """At most 100. Those that have gone already are skipped."""
        await self._run("deleteMessages", chat_id=chat, message_ids=messages)

    async def is_admin(self, chat: int, user: int) -> bool:
        """The list is all that a bot with no rights can count on, but it may leave out anonymous admins."""
        try:
            if any(each.user.id == user for each in await self._run("getChatAdministrators", chat_id=chat)):
                return True
            return (await self._member(chat, user)).status in _ADMINS
        except (BadRequest, Forbidden):
            return False

    async def membership(self, chat: int, user: int) -> Membership:
        """A member unless Telegram says otherwise: a group may hide its members from the bot."""
        try:
            member = await self._member(chat, user)
            if member.status == ChatMember.LEFT:
                return "left" if (await self._member(chat, self.id)).status in _ADMINS else "perhaps_left"
        except TelegramError:
            return "member"
        if isinstance(member, ChatMemberRestricted) and not member.is_member:
            return "left"
        return "banned" if member.status == ChatMember.BANNED else "member"

    async def is_member(self, chat: int, user: int, *, seen_there: bool = False) -> bool:
        """Someone who is `seen_there`, as by a tap in the group, gets the benefit of the doubt."""
        found = await self.membership(chat, user)
        return found == "member" or (found == "perhaps_left" and seen_there)

    async def is_surely_member(self, chat: int, user: int) -> bool:
        """For someone who has only a link to show for it, so no answer counts as no."""
        try:
            member = await self._member(chat, user)
        except TelegramError:
            return False
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member.status not in (ChatMember.LEFT, ChatMember.BANNED)

    async def _member(self, chat: int, user: int) -> ChatMember:
        member: ChatMember = await self._run("getChatMember", chat_id=chat, user_id=user)
        return member

    async def _send(self, method: str, chat: int, thread: int | None, ring: bool, **content: Any) -> int:
        sent = await self._run(
            method, chat_id=chat, message_thread_id=thread, disable_notification=not ring, **content
        )
        return int(sent.message_id)

    async def _run(self, method: str, /, **parameters: Any) -> Any:
        return await _counted(method, getattr(self, method)(**parameters))

    def _body(self, chat: int, screen: Screen) -> dict[str, Any]:
        return {
            "text": screen.text,
            "parse_mode": "HTML",
            "link_preview_options": _NO_PREVIEW,
            "reply_markup": self._markup(chat, screen.keyboard),
        }

    def _caption(self, chat: int, screen: Screen) -> dict[str, Any]:
        markup = self._markup(chat, screen.keyboard)
        return {"caption": screen.text or None, "parse_mode": "HTML", "reply_markup": markup}

    def _markup(self, chat: int, keyboard: Keyboard) -> InlineKeyboardMarkup | None:
        rows = [[button for each in row if (button := self._button(chat, each))] for row in keyboard]
        return InlineKeyboardMarkup([row for row in rows if row]) if any(rows) else None

    def _button(self, chat: int, button: Button) -> InlineKeyboardButton | None:
        action: dict[str, Any]
        if button.app and self._app_url and chat > 0:
            action = {"web_app": WebAppInfo(f"{self._app_url}?{button.app}")}
        elif button.app and self._app_url and self.bot.has_main_web_app:
            # A group takes no such button, only a link to the app that @BotFather knows.
            action = {"url": f"{self.link}?startapp={button.app.replace('=', '-')}"}
        elif button.url:
            action = {"url": button.url}
        elif button.app and not button.data:
            return None
        else:
            action = {"callback_data": button.data}
        return InlineKeyboardButton(button.text, style=button.style or None, **action)


async def _counted(method: str, call: Awaitable[T]) -> T:
    metrics.API_CALLS.labels(method).inc()
    try:
        return await call
    except TelegramError as error:
        metrics.API_ERRORS.labels(method, type(error).__name__).inc()
        raise
