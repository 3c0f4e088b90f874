"""Messages for reading and changing rules."""
