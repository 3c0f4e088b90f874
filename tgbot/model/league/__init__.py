"""What is kept of finished games: results, standings, careers and reviews."""
