"""The words for refusals about a person's settings and data."""

from tgbot.wording.language import N_

WORDS = {
    "away_not_understood": N_(
        "I did not understand how long. Try /away 3d, /away until Monday, or /away off"
    ),
    "away_in_the_past": N_("That time has passed. Send /away again."),
    "away_too_far": N_("Tell me of an absence at most 30 days before it begins."),
    "nothing_stored": N_("I have no profile of you. Send /start if you want to play."),
    "unknown_location": N_("I know no town near there. Tell me your time instead: /timezone 14:30"),
    "away_too_long": N_("You can be away for up to 14 days. For example: /away 3d"),
    "clock_stops_used_up": N_(
        "Your clocks can stop for 14 days in any 30. Choose less, or let the stand-in play."
    ),
    "quiet_too_long": N_("Quiet hours can last up to 12 hours."),
    "unknown_zone": N_(
        "I do not know that one. Try /timezone Athens, /timezone UTC+2, or your time now: /timezone 14:30"
    ),
}
