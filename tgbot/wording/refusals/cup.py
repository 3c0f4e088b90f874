"""The words for refusals about a cup."""

from tgbot.wording.language import N_

WORDS = {
    "cup_admin_only": N_("This cup has results already, so only a group admin can cancel it."),
    "cup_bad_clock": N_("A clock is 30s to 7d, or none. For example: /cup@{bot} fives 4h Winter Cup"),
    "cup_bad_rounds": N_("A cup has 1 to {n} rounds."),
    "cup_begun": N_("This cup has begun."),
    "cup_entered_already": N_("You are in this cup already."),
    "cup_full": N_("This cup is full: it takes {n} players."),
    "cup_in_none": N_("You are in no cup. /cup in a group opens one."),
    "cup_last_round": N_("The last round has been dealt."),
    "cup_not_entered": N_("You are not in this cup."),
    "cup_over": N_("That cup is over."),
    "cup_running": N_("A group has one cup at a time. /cup@{bot} shows the one that is running."),
    "cup_too_few": N_("A cup needs {n} players whom I can message."),
    "too_many_cups": N_("You can be in {n} cups at a time."),
}
