"""What is kept about messages: those that wait to be sent, and those that are being kept up to date."""
