"""The words for refusals about starting a game."""

from tgbot.chat.screens.language import N_

WORDS = {
    "bad_clock": N_("A clock is 30s to 7d, or none. For example: /new@{bot} fives 4h"),
    "busy_at_live_table": N_("You are already at a live table here. Finish that game, or /leave@{bot} it."),
    "busy_at_slow_table": N_("You are already at a table here. For a live game beside it: /new@{bot} 60s"),
    "dealt_already": N_("The cards have been dealt already."),
    "host_only": N_("Only the host can do that."),
    "join_first": N_("Join the table first."),
    "join_to_deal": N_("Join the table first: any seated player may deal."),
    "new_usage": N_("Try /new@{bot} fives 4h. The rules to choose from are {presets}."),
    "no_computer": N_("There is no computer player at this table."),
    "no_lobby": N_("No lobby is open. Start one with /new@{bot}"),
    "not_seated_here": N_("You are not seated at this table."),
    "other_practice_game": N_("That practice game is over, and you are in another. /solo shows it."),
    "press_start_first": N_("First open @{bot} and press Start, so that I can send you your cards."),
    "seated_already": N_("You are already seated."),
    "several_lobbies": N_("You are in several lobbies. Tap Leave in the one that you mean."),
    "solo_usage": N_("Try /solo fives hard. The levels are easy, normal and hard; the rules are {presets}."),
    "someone_busy": N_("Someone here is already at another table of that pace."),
    "table_full": N_("This table is full."),
    "too_few_players": N_("It takes two to play. Wait for a friend, or add a computer player."),
    "too_few_reachable": N_(
        "It takes two players whom I can message. The lobby shows who has to press Start."
    ),
    "too_many_tables": N_("You can sit at {n} tables at most. Finish one first."),
    "too_many_tables_here": N_("There is no room for another table here. Finish one, or /cancel@{bot} it."),
    "unknown_level": N_("The computer plays at three levels: easy, normal or hard."),
}
