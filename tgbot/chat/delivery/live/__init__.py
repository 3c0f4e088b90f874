"""Live messages: catching one up, and a presenter for each subject."""
