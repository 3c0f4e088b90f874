"""Moved."""

from tgbot.chat.screen import Button, Keyboard, Screen

__all__ = ["Button", "Keyboard", "Screen"]
