"""The words for each refusal's code. They are plain text, and short enough for a pop-up."""

from tgbot.discovery import import_all
from tgbot.wording.language import N_

_GENERAL = {
    "anonymous": N_("I cannot see who you are when you post anonymously. Use the buttons instead."),
    "dead_button": N_("This button no longer works."),
    "did_you_mean": N_("Did you mean /{command}?"),
    "game_over": N_("That game is over."),
    "group_command": N_("That command works in a group. Here, /new opens a table for friends."),
    "host_or_admin_only": N_("Only the host or a group admin can do that."),
    "in_no_game": N_("You are not in any game. /new opens one for friends, and /solo is for practice."),
    "no_game_here": N_("No game is running here. Start one with /new@{bot}"),
    "not_dealt_yet": N_("The cards have not been dealt yet."),
    "not_playing_here": N_("You are not playing at this table."),
    "not_your_question": N_("That question is for someone else."),
    "private_command": N_("That command works in our private chat: @{bot}"),
    "seated_nowhere": N_("You are not seated at any table."),
    "text_not_expected": N_("I work by buttons. /hand brings yours back, and /help lists the commands."),
    "unknown_command": N_("I do not know that command. /help lists mine."),
    "unknown_command_in_group": N_("I do not know that command. /help@{bot} lists mine."),
}
WORDS: dict[str, str] = _GENERAL | {
    code: words for subject in import_all(__name__) for code, words in subject.WORDS.items()
}
