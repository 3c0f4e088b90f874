"""The bot to beat: a stock python-telegram-bot application with no game and no storage.

For each tap it answers, edits the prompt, logs to the group and prompts the next player, in turn.
Its messages are a little shorter than the bot's. A button carries the group, the first player and the turn.
"""

import os
import sys

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

PLAYERS = 4
PROMPT = """<b>Your turn in Friday Club: play 7 or lower</b>

<i>Since your last turn</i>
Bob played 9♠ 9♦
Cleo picked up 6 cards
Dan played 7♥

Pile 7♥ (1 card) · Stock 14
Bob ✋3  K♠ A♦ 2♣  ▪▪▪   ← next
Cleo ✋9  Q♥ Q♦ J♣  ▪▪▪
Dan ✋3  A♠ 8♦ 3♣  ▪▪▪

You  A♣ K♥ 9♥  ▪▪▪
Hand  <b>4♦ 4♣ 10♥</b>

2 resets · 3 invisible · 7 go lower · 10 burns
⏱ Until 21:40"""
RECEIPT = "<b>Friday Club</b>\nYou played 4♦ 4♣\n\nYou  A♣ K♥ 9♥  ▪▪▪\nHand  <b>6♠ 8♥ 10♥</b>\nNext: Bob"
LOG = "Cleo picked up 6 cards\nDan played 7♥\nAnn played 4♦ 4♣\n\nPile 4♣ (3 cards) · Stock 12\nNext: Bob"


def row(*labels, data="nothing"):
    return [InlineKeyboardButton(label, callback_data=data) for label in labels]


async def prompt(bot, group, first, turn):
    plays = row("4", "4 4", "10 🔥", data=f"m:{group}:{first}+{turn}:play 4")
    keyboard = InlineKeyboardMarkup([plays, row("Table", "Rules", "⋯")])
    await bot.send_message(first + turn % PLAYERS, PROMPT, "HTML", reply_markup=keyboard)


async def on_deal(update, context):
    await prompt(context.bot, update.effective_chat.id, update.effective_user.id, 0)


async def on_tap(update, context):
    query = update.callback_query
    _, group, token, _ = query.data.split(":")
    first, turn = map(int, token.split("+"))
    await query.answer()
    await query.edit_message_text(RECEIPT, "HTML", InlineKeyboardMarkup([row("6, else 8", "Plan")]))
    keyboard = InlineKeyboardMarkup([row("My hand", "Table")])
    await context.bot.send_message(int(group), LOG, "HTML", disable_notification=True, reply_markup=keyboard)
    await prompt(context.bot, group, first, turn + 1)


if __name__ == "__main__":
    builder = (
        Application.builder().token(os.environ["BOT_TOKEN"]).base_url(f"{os.environ['BOT_API_URL']}/bot")
    )
    application = builder.concurrent_updates(sys.argv[1] == "concurrent").build()
    application.add_handlers([CommandHandler("deal", on_deal), CallbackQueryHandler(on_tap)])
    application.run_polling()
