"""How a group's games are shown."""

from html import escape

from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.chat.screens.rules.editor import Editor
from tgbot.model.group import GAME_NAMES, Style
from tgbot.wording.labels import game_name, group_name, losers_title
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.text import bold, lines, paragraphs


def _settings(editor: Editor, style: Style) -> Screen:
    _ = editor.language
    told = lines(
        _naming(editor, style),
        _("A quiet log tells the same story in as few messages as possible."),
        _("With table talk, players can put reactions and short remarks into the log."),
    )
    buttons = [
        Button(f"{game_name(style.game)} ›", editor.data("game")),
        Button(f"🌐 {language(style.language).name} ›", editor.data("language")),
        choice(_("Quiet log"), editor.data("group", f"quiet_log={not style.quiet_log}"), style.quiet_log),
        choice(_("Table talk"), editor.data("group", f"table_talk={not style.table_talk}"), style.table_talk),
        Button(_("House rules…"), editor.data("main")),
    ]
    heading = f"{bold(_('Group settings'))} · {escape(group_name(_, style.title), quote=False)}"
    return Screen(paragraphs(heading, told), rows(buttons, 2))


def _names(editor: Editor, style: Style) -> Screen:
    buttons = [
        choice(game_name(game), editor.data("group", f"game={game}"), game == style.game)
        for game in GAME_NAMES
    ]
    return Screen(_naming(editor, style), [*rows(buttons, 2), editor.back("group")])


def _languages(editor: Editor, style: Style) -> Screen:
    speaks = language(style.language)
    buttons = [
        choice(language(code).name, editor.data("group", f"language={code}"), code == speaks.code)
        for code in LANGUAGES
    ]
    text = editor.language("🌐 Language: {language}", language=speaks.name)
    return Screen(text, [*rows(buttons, 2), editor.back("group")])


def _naming(editor: Editor, style: Style) -> str:
    _, game = editor.language, style.game
    return _(
        "The game is called {game}. The loser's title: {title}",
        game=game_name(game),
        title=losers_title(_, game),
    )


PAGES = {"group": _settings, "game": _names, "language": _languages}
