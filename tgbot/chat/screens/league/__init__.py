"""Messages for results and statistics."""
