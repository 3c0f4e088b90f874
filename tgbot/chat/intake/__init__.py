"""Updates go into Redis before Telegram is told that they have arrived, and from there to the handlers."""
