"""Messages for a person's settings and data."""
