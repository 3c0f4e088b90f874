"""The words for refusals about starting a game."""

from tgbot.wording.language import N_

WORDS = {
    "bad_clock": N_("A clock is 30s to 7d, or none. For example: /new@{bot} fives 4h"),
    "bad_start": N_("Choose a time in the next 7 days. For example: /new@{bot} live 20:00"),
    "busy_at_live_table": N_("You are already at a live table here. Finish that game, or /leave@{bot} it."),
    "busy_at_slow_table": N_("You are at {n} slow tables here already. For a live game: /new@{bot} live"),
    "dealt_already": N_("The cards have been dealt already."),
    "has_left_already": N_("They are no longer in the lobby."),
    "host_only": N_("Only the host can do that."),
    "join_first": N_("Join the table first."),
    "join_to_deal": N_("Join the table first: any seated player may deal."),
    "link_dead": N_("That link no longer leads to a lobby: its table has been dealt or closed."),
    "new_usage": N_("Try /new@{bot} fives 4h. The rules to choose from are {presets}."),
    "no_computer": N_("There is no computer player at this table."),
    "no_lobby": N_("No lobby is open. Start one with /new@{bot}"),
    "no_private_lobby": N_("You are in no lobby. /new opens one, with a link for your friends."),
    "nobody_else_here": N_("Nobody else has said that they are here. They can, by tapping Join."),
    "not_in_the_group": N_("You are no longer in that group. If you are back, join from there."),
    "not_seated_here": N_("You are not seated at this table."),
    "other_practice_game": N_("That practice game is over, and you are in another. /solo shows it."),
    "press_start_first": N_("First open @{bot} and press Start, so that I can send you your cards."),
    "removed_from_table": N_("You were removed from this table."),
    "seated_already": N_("You are already seated."),
    "several_lobbies": N_("You are in several lobbies. Tap Leave in the one that you mean."),
    "solo_usage": N_("Try /solo fives hard. The levels are easy, normal and hard; the rules are {presets}."),
    "someone_busy": N_("Someone here has no room for another table of that pace."),
    "start_needs_a_zone": N_("I do not know your time zone. Send /timezone to @{bot}, and try again."),
    "table_full": N_("This table is full."),
    "too_few_players": N_("It takes two to play. Wait for a friend, or add a computer player."),
    "too_few_reachable": N_(
        "It takes two players whom I can message. The lobby shows who has to press Start."
    ),
    "too_many_opened": N_("You can open {n} tables a day. Join somebody else's, or try again tomorrow."),
    "too_many_subscribers": N_("I can tell at most {n} people in one group of its new games."),
    "too_many_tables": N_("You can sit at {n} tables at most. Finish one first."),
    "too_many_tables_here": N_("There is no room for another table here. Finish one, or /cancel@{bot} it."),
    "too_old_for_a_rematch": N_("That game was too long ago for a rematch. /new opens a table."),
    "unknown_level": N_("The computer plays at three levels: easy, normal or hard."),
    "which_lobby": N_(
        "You are in several lobbies. Use the buttons of the one that you mean: /games lists them."
    ),
}
