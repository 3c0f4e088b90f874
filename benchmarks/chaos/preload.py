"""Importing this imports all of the bot, so that a process forked afterwards has nothing left to load."""

from tgbot.discovery import import_all
from tgbot.wording.language import LANGUAGES, language

for package in ("tgbot.cli", "tgbot.chat", "tgbot.runtime"):
    import_all(package)


for code in LANGUAGES:  # reading the catalogues would take most of a short life
    language(code)("Deal")
