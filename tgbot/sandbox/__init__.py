"""A local stand-in for Telegram: the Bot API over HTTP, people to act out in Python, and a web page."""

from .calls import Call
from .chats import Chat, PrivateChat
from .faults import Fault
from .groups import Group, Topic
from .keyboards import Button
from .messages import Message
from .people import Person
from .server import Sandbox
from .taps import Answer, Tap

__all__ = [
    "Answer",
    "Button",
    "Call",
    "Chat",
    "Fault",
    "Group",
    "Message",
    "Person",
    "PrivateChat",
    "Sandbox",
    "Tap",
    "Topic",
]
