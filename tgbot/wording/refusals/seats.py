"""The words for refusals about taking over a seat."""

from tgbot.wording.language import N_

WORDS = {
    "held_cards": N_("You have held cards in this game, so you cannot take another seat in it."),
    "player_or_admin_only": N_("The host is absent, so another player or a group admin has to answer."),
    "request_settled": N_("That request is no longer open."),
    "seat_asked_for": N_("Somebody else has asked for that seat, and is waiting for the answer."),
    "seat_declined": N_("You have asked for that seat, and the answer was no."),
    "seat_not_open": N_("That seat can no longer be taken over."),
    "seat_taken": N_("That seat has been taken already."),
    "you_have_asked": N_("You have asked for a seat already. I will write to you if you get it."),
}
