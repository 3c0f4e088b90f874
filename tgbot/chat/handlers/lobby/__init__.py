"""Commands and taps for starting a game."""
