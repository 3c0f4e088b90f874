"""The words for refusals about reading and changing rules."""

from tgbot.chat.screens.language import N_

WORDS = {
    "no_right_to_edit": N_("To change a group's rules, tap House rules in that group."),
    "powers_clash": N_("{reason}"),
    "unknown_preset": N_("The presets are {presets}."),
}
