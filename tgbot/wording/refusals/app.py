"""The words for refusals that only the app meets."""

from tgbot.wording.language import N_

WORDS = {
    "not_your_table": N_("Only a game's group and its players can see its table."),
    "not_finished": N_("Only a finished game has a replay."),
}
