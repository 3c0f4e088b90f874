"""Taking over a seat in a running game."""
