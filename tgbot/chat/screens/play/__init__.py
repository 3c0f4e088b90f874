"""Messages for a running game."""
