"""What the chat keeps for itself, and the listeners that turn what has happened into marks in the outbox."""
