"""Messages for starting a game."""
