"""The words for refusals about results and statistics."""

from tgbot.chat.screens.language import N_

WORDS = {
    "no_recent_game": N_("No game has been finished here lately."),
}
