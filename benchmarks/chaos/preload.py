"""Importing this imports all of the bot, so that a process forked afterwards has nothing left to load."""

from tgbot.discovery import import_all

for package in ("tgbot.cli", "tgbot.chat", "tgbot.runtime"):
    import_all(package)
