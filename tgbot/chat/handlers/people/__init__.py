"""Commands and taps for a person's settings and data."""
