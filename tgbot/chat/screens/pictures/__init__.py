"""The table and the chart of a game, drawn as PNG files."""
