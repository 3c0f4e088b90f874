"""The words for refusals about the league, history and reviews."""

from tgbot.wording.language import N_

WORDS = {
    "seat_changed_hands": N_("Your seat changed hands, and only its last holder can have it reviewed."),
    "no_recent_game": N_("No game has been finished here lately."),
    "no_recent_game_of_mine": N_("You have not finished a game lately."),
    "just_posted": N_("I have just posted that here."),
    "league_usage": N_(
        "/league@{bot} shows the table. To give the loser a forfeit: /league@{bot} forfeit buys the coffee"
    ),
    "forfeit_unfit": N_("A forfeit is a short line of text, of up to {most} characters."),
    "seasons_admin_only": N_("Only a group admin can change or end a season."),
    "cannot_void": N_("Only a game that counts in the running season can be voided."),
    "league_host_or_admin_only": N_("Only a group admin, or the host of the last game, can change this."),
    "season_over": N_("That season is over already."),
    "not_your_game": N_("Only a game's group and its players can look back on it."),
    "record_gone": N_("That game's moves are no longer kept."),
    "review_running": N_("I am still reviewing another game of yours. Try again when that is done."),
    "too_many_reviews": N_("I review up to {most} games a day for each person. Try again tomorrow."),
}
