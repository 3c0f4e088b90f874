"""A game from the deal to its end."""
