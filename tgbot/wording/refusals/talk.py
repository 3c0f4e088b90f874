"""The words for refusals about table talk."""

from tgbot.wording.language import N_

WORDS = {
    "draft_gone": N_("I no longer hold that text. Type it again."),
    "moment_passed": N_("That moment has passed."),
    "nobody_to_talk_to": N_("There is nobody else at that table to read it."),
    "remark_unfit": N_("Table talk is plain text of up to {most} characters. Nothing was sent."),
    "talk_from_outside": N_("You have left the group, so I cannot pass that on."),
    "talk_is_off": N_("That group has switched table talk off."),
    "talking_too_much": N_("That is enough table talk for now. Try again in {n} min."),
}
