"""Commands and taps for results and statistics."""
