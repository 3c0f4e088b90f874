"""The editor's page for how a group's games are shown."""

from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.chat.screens.rules.editor import Editor
from tgbot.model.group import GAME_NAMES, Style
from tgbot.wording.labels import game_name, losers_title
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.text import lines, paragraphs


def group_settings_page(editor: Editor, style: Style) -> Screen:
    def setting(label: str, change: str, chosen: bool) -> Button:
        return choice(label, editor.data("group", change), chosen)

    _, speaks = editor.language, language(style.language)
    told = lines(
        _(
            "The game is called {game}. The loser's title: {title}",
            game=game_name(style.game),
            title=losers_title(_, style.game),
        ),
        _("🌐 Language: {language}", language=speaks.name),
        _("A quiet log tells the same story in as few messages as possible."),
        _("With table talk, players can put reactions and short remarks into the log."),
    )
    keyboard = [
        *rows([setting(game_name(game), f"game={game}", game == style.game) for game in GAME_NAMES], 2),
        *rows(
            [setting(language(code).name, f"language={code}", code == speaks.code) for code in LANGUAGES], 2
        ),
        [
            setting(_("Quiet log"), f"quiet_log={not style.quiet_log}", style.quiet_log),
            setting(_("Table talk"), f"table_talk={not style.table_talk}", style.table_talk),
        ],
        editor.back(),
    ]
    return Screen(paragraphs(editor.heading, told), keyboard)
