"""The name that somebody types for a set."""

from tgbot.chat.handlers.rules.editor import take_name as take_name
