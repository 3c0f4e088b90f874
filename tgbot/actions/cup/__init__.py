"""A group's cup: its sign-up, its rounds and its standings."""
