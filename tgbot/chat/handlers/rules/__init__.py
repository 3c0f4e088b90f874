"""Commands and taps for reading and changing rules."""
