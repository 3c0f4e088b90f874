"""Calls to the Bot API, and what each of its errors means."""
