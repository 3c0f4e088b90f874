"""Filling in the bot's profile, where the operator has written nothing."""

from collections.abc import Callable

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.screens.bot_profile import description, short_description
from tgbot.wording.language import ENGLISH, LANGUAGES, Language, language


async def fill_profile(telegram: Telegram) -> None:
    await _fill(telegram, "MyDescription", "description", description)
    await _fill(telegram, "MyShortDescription", "short_description", short_description)


async def _fill(telegram: Telegram, method: str, field: str, text: Callable[[Language], str]) -> None:
    async def read(reader: str | None) -> str:
        return str((await telegram.call(f"get{method}", language_code=reader))[field])

    async def write(reader: str | None, words: str) -> None:
        await telegram.call(f"set{method}", language_code=reader, **{field: words})

    english, general = text(language(ENGLISH)), await read(None)
    if not general:
        await write(None, general := english)
    for code in LANGUAGES:
        if (ours := text(language(code))) == english:
            continue
        shown = await read(code[:2])
        if general == english and shown in ("", english):
            await write(code[:2], ours)
        elif general != english and shown == ours:
            await write(code[:2], "")  # it would hide the operator's text from that language's readers
