"""A cup's messages, and its champion's picture."""
