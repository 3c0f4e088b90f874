"""All that comes after a game: its result, the league, history and reviews."""
