"""The words for refusals about the daily deal."""

from tgbot.wording.language import N_

WORDS = {
    "daily_is_off": N_("The daily deal is switched off here, until an admin sends /daily. Play it at @{bot}"),
    "daily_no_replay": N_("That game cannot be replayed."),
    "daily_not_yours": N_("Only a group admin, or whoever switched it on, can do that."),
    "daily_play_first": N_("Finish that day's deal first."),
    "daily_shuffling": N_("I am still shuffling. Try again in a moment."),
    "daily_spent": N_("You have had your attempt at today's deal. There is a new one tomorrow."),
    "daily_usage": N_("/daily plays today's deal. /daily on and /daily off switch its message each day."),
}
