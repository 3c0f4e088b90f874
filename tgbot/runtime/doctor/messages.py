"""Sends one of each kind of message, to see whether Telegram takes it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TypeVar

from telegram.error import TelegramError

from tgbot.chat.client.failures import Kind, classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screen import Button, Screen
from tgbot.runtime.doctor.findings import Finding
from tgbot.runtime.doctor.samples import SampleGame
from tgbot.settings import Settings
from tgbot.wording.language import ENGLISH, LANGUAGES, language

T = TypeVar("T")

_NOTICE = "This is a test by <code>shithead doctor</code>. It changes no game."
_LONGEST_WAIT = 60  # seconds
_TRY_AGAIN = "Check this host's network, and try again."
_REMEDIES: dict[Kind, str] = {
    "muted": "Let the bot send messages, photos and files there.",
    "topic_closed": "Reopen the group's General topic.",
    "flooded": "Try again in a few minutes.",
    "not_sent": _TRY_AGAIN,
    "unsure": _TRY_AGAIN,
}
_RIGHTS = (
    ("Group, pins", "can_pin_messages", "pin messages", "the board of games is not kept pinned"),
    ("Group, tags", "can_manage_tags", "manage tags", "the loser's title is not shown as a member tag"),
)


class Trial:
    def __init__(
        self, telegram: Telegram, settings: Settings, bot: str, now: float, report: Callable[[Finding], None]
    ) -> None:
        self._telegram, self._settings, self._bot, self._now, self._report = (
            telegram,
            settings,
            bot,
            now,
            report,
        )

    @cached_property
    def _game(self) -> SampleGame:
        return SampleGame(self._bot, self._now)

    async def write_to_operator(self, chat: int | None) -> None:
        """The samples stay in the chat, for the operator to look at."""
        if chat is None:
            advice = "Start the bot and open the link in its log, or set OPERATOR_ID. Then run this again."
            self._report(Finding("skip", "Messages", f"There is no operator to send them to. {advice}"))
            return
        show, game = partial(self._telegram.show, chat), self._game
        if (notice := await self._try("Operator", chat, partial(show, Screen(_NOTICE)))) is None:
            return
        for code in LANGUAGES:
            await self._try(f"Longest prompt, {language(code).name}", chat, partial(show, game.prompt(code)))
        png, caption = await asyncio.to_thread(game.picture, ENGLISH), game.caption(ENGLISH)
        picture = await self._try("Picture", chat, partial(self._telegram.show_picture, chat, png, caption))
        if picture is not None:
            other = await asyncio.to_thread(game.picture, LANGUAGES[-1])
            redraw = partial(
                self._telegram.replace_picture, chat, picture, other, game.caption(LANGUAGES[-1])
            )
            await self._try("Edit of a picture", chat, redraw)
        if self._settings.app_url:
            opener = Screen("This button should open your games.", [[Button("🃏", app="games")]])
            await self._try("App, button", chat, partial(show, opener))
        upload = partial(self._telegram.upload, chat, None, "sample.json", game.record(ENGLISH), "")
        await self._try("File", chat, upload)
        edited = Screen(f"{_NOTICE} The messages below are from a made-up game, and you may delete them.")
        await self._try("Edit", chat, partial(self._telegram.replace, chat, notice, edited))
        await self._try("Deletion", chat, partial(self._send_and_delete, chat))

    async def try_group(self, chat: int) -> None:
        """What is sent here is deleted again."""
        telegram, allowed = self._telegram, self._settings.allowed_chats
        if allowed and chat not in allowed:
            advice = "Add it, unless that list has the id that it had before it became a supergroup."
            self._report(Finding("warn", "Group, allowed", f"{chat} is not in ALLOWED_CHATS. {advice}"))
        if (
            text := await self._try("Group, text", chat, partial(telegram.show, chat, Screen(_NOTICE)))
        ) is None:
            return
        await self._try("Group, edit", chat, partial(telegram.replace, chat, text, Screen(f"✓ {_NOTICE}")))
        png = await asyncio.to_thread(self._game.picture, ENGLISH)
        picture = await self._try(
            "Group, picture", chat, partial(telegram.show_picture, chat, png, Screen(""))
        )
        upload = partial(telegram.upload, chat, None, "sample.json", self._game.record(ENGLISH), "")
        file = await self._try("Group, file", chat, upload)
        await self._check_rights(chat)
        sent = [message for message in (text, picture, file) if message is not None]
        await self._try("Group, deletion", chat, partial(telegram.delete, chat, sent))

    async def _check_rights(self, chat: int) -> None:
        """Asked for and not tried, since a pin leaves a line in the group and a tag changes a member's."""
        ask = partial(self._telegram.call, "getChatMember", chat_id=chat, user_id=int(self._settings.bot_id))
        if (member := await self._try("Group, membership", chat, ask, "The bot is a member.")) is None:
            return
        for subject, right, name, loss in _RIGHTS:
            if member["status"] == "administrator" and member.get(right):
                self._report(Finding("ok", subject, f"The bot may {name}."))
            else:
                remedy = f"If you want that, make the bot an admin with the right to {name}."
                self._report(Finding("warn", subject, f"Games work, but {loss}. {remedy}"))

    async def _send_and_delete(self, chat: int) -> None:
        await self._telegram.delete(chat, [await self._telegram.show(chat, Screen(_NOTICE))])

    async def _try(
        self, subject: str, chat: int, call: Callable[[], Awaitable[T]], success: str = "Telegram took it."
    ) -> T | None:
        try:
            result = await self._paced(call)
        except TelegramError as error:
            self._report(Finding("FAIL", subject, f"{error.message}. {self._remedy(error, chat)}"))
            return None
        self._report(Finding("ok", subject, success))
        return result

    async def _paced(self, call: Callable[[], Awaitable[T]]) -> T:
        """A running bot may be writing to the same chat, so one request to wait is no failure."""
        await asyncio.sleep(1 / self._settings.chat_sends_per_second)
        try:
            return await call()
        except TelegramError as error:
            failure = classify(error)
            if failure.kind != "flooded" or failure.wait > _LONGEST_WAIT:
                raise
        await asyncio.sleep(failure.wait)
        return await call()

    def _remedy(self, error: TelegramError, chat: int) -> str:
        failure = classify(error)
        if failure.kind == "migrated":
            return f"Use the group's new id: --chat {failure.new_chat}"
        if failure.kind not in ("shut_out", "account_deleted"):
            return _REMEDIES.get(
                failure.kind, "This is probably a fault in the bot: please report this line."
            )
        if chat < 0:
            return "Check the id, and add the bot to that group."
        return f"Open @{self._bot} and press Start, or unblock it. If you have set OPERATOR_ID, check it."
