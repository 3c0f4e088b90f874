"""The words for refusals about practice and reviews."""

from tgbot.wording.language import N_

WORDS = {
    "nothing_to_review": N_("You made no choice of your own in that game, so there is nothing to review."),
    "nothing_to_undo": N_("There is no move to take back."),
    "too_many_rivals": N_("A practice game has 1 to {most} opponents."),
}
