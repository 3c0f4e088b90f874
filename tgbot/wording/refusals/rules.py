"""The words for refusals about reading and changing rules."""

from tgbot.wording.language import N_

WORDS = {
    "no_right_to_delete": N_(
        "Only a group admin, or the host of the table dealt last, can delete a rule set."
    ),
    "lobby_closed_since": N_("That lobby is no longer open."),
    "name_reserved": N_("After /new, that name would mean something else. Send another."),
    "name_taken": N_("Another rule set has that name. Send another."),
    "name_unusable": N_("A name needs a letter, and has at most {n} characters. Send another."),
    "no_right_to_edit": N_("To change a group's rules, tap House rules in that group."),
    "no_longer_host": N_("Only a host or an admin of the group can change its rules."),
    "powers_clash": N_("{reason}"),
    "rules_link_gone": N_("That link leads to no rule set. It may have been deleted."),
    "not_the_last_change": N_("That change can no longer be undone."),
    "set_changed_since": N_("These rules have changed since. Look at them again first."),
    "set_gone": N_("That rule set has been deleted."),
    "set_there_already": N_("That rule set is there already."),
    "too_many_sets": N_("There is room for {n} rule sets. Delete one first, under Rule sets."),
    "unknown_rules": N_("I know these rules: {names}."),
}
