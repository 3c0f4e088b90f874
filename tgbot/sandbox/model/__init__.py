"""The people, chats and messages in the sandbox, and what people can do there."""
