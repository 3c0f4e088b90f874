"""Commands and taps for a running game."""
