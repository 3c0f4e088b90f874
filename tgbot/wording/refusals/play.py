"""The words for refusals about a running game."""

from tgbot.wording.language import N_

WORDS = {
    "too_late_to_cancel": N_(
        "You are behind near the end, so you cannot cancel this game. Play on, or leave it."
    ),
    "best_cards_up_already": N_("Your best cards are already face up. Tap Ready."),
    "cards_moved": N_("One of those cards has been swapped already."),
    "no_table_by_invitation": N_(
        "You are at no table by invitation. For a group's game, send that in the group."
    ),
    "illegal_move": N_("That move is not possible now."),
    "nobody_overdue": N_("Nobody has kept this table waiting for a day."),
    "nobody_to_nudge": N_("There is nobody else to wait for just now."),
    "no_plan": N_("Play for me is off in this game, so nothing has changed."),
    "cannot_plan": N_("Play for me cannot be used here just now."),
    "nothing_to_take_back": N_("There is no tap to undo."),
    "rank_not_held": N_("You no longer hold that card."),
    "snap_too_late": N_("Too late: the game has moved on."),
    "out_of_the_game": N_("You have no cards left in this game."),
    "picture_unchanged": N_("Nothing has changed since the last picture of the table."),
    "plan_does_not_fit": N_("It is your turn already, and that does not fit. Choose in the newest message."),
    "stale_turn": N_("That turn has passed. /hand shows where the game is now."),
}
