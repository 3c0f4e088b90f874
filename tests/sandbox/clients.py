"""What the sandbox's own tests drive it with: a clock, raw HTTP, and a tiny python-telegram-bot program."""

import contextlib
import html
import io

from PIL import Image
from telegram import BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats, InlineKeyboardMarkup
from telegram import InlineKeyboardButton as Key
from telegram.error import Forbidden
from telegram.ext import Application, CallbackQueryHandler, CommandHandler


class Clock:
    def __init__(self):
        self.time = 1_800_000_000.0

    def __call__(self):
        return self.time


class RawApi:
    def __init__(self, tg, http):
        self.tg, self.http, self.offset = tg, http, 0

    async def reply(self, method, **params):
        async with self.http.post(f"{self.tg.url}/bot{self.tg.token}/{method}", json=params) as response:
            body = await response.json()
        assert response.status == body.get("error_code", 200)
        return body

    async def ok(self, method, **params):
        body = await self.reply(method, **params)
        assert body["ok"], body
        return body["result"]

    async def error(self, method, **params):
        body = await self.reply(method, **params)
        assert not body["ok"], body
        return f"{body['error_code']} {body['description']}"

    async def send(self, chat, text="hi", **params):
        return chat.message(
            (await self.ok("sendMessage", chat_id=chat.id, text=text, **params))["message_id"]
        )

    async def refusal(self, chat, text="hi", **params):
        return await self.error("sendMessage", chat_id=chat.id, text=text, **params)

    async def news(self, **params):
        updates = await self.ok("getUpdates", offset=self.offset, **params)
        if updates:
            self.offset = updates[-1]["update_id"] + 1
        return updates


def keyboard(*labels):
    return {"inline_keyboard": [[{"text": label, "callback_data": label.lower()} for label in labels]]}


def link_button(label, url):
    return {"inline_keyboard": [[{"text": label, "url": url}]]}


def png(width=300, height=160):
    Image.new("RGB", (width, height), "darkgreen").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


LOBBY_KEYS = InlineKeyboardMarkup(
    [[Key("Join", callback_data="join", style="success"), Key("Peek", callback_data="peek")]]
)


async def _new(update, context):
    await update.effective_chat.send_message(
        "<b>Lobby</b>", parse_mode="HTML", reply_markup=LOBBY_KEYS, disable_notification=True
    )


async def _start(update, context):
    await update.effective_chat.send_message(f"Welcome {' '.join(context.args)}")


async def _join(update, context):
    query = update.callback_query
    try:
        await query.from_user.send_message("You are in")
    except Forbidden:
        await query.answer(url=f"https://t.me/{context.bot.username}?start=join")
        return
    text = f"{query.message.text_html}\n{html.escape(query.from_user.first_name)}"
    await query.edit_message_text(text, parse_mode="HTML", reply_markup=LOBBY_KEYS)
    await query.answer("Seated")


async def _peek(update, context):
    await update.callback_query.answer("4♦ 10♥", show_alert=True)


@contextlib.asynccontextmanager
async def lobby_bot(tg):
    app = Application.builder().token(tg.token).base_url(f"{tg.url}/bot").build()
    app.add_handlers([CommandHandler("new", _new), CommandHandler("start", _start)])
    app.add_handlers([CallbackQueryHandler(_join, "join"), CallbackQueryHandler(_peek, "peek")])
    async with app:
        await app.bot.set_my_commands([("new", "Open a table")], BotCommandScopeAllGroupChats())
        await app.bot.set_my_commands([("start", "Say hello")], BotCommandScopeAllPrivateChats())
        await app.bot.set_my_description("I deal cards.")
        await app.updater.start_polling()
        await app.start()
        try:
            yield app.bot
        finally:
            await app.updater.stop()
            await app.stop()
